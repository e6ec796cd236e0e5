"""Download files, trying again while the trouble may pass. Nothing else in Hindsight uses the network."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import requests
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from forecast.files.limits import MAX_BYTES
from forecast.files.writing import beside

USER_AGENT = "hindsight-election-forecasts"  # FRED refuses what looks like a browser
PATIENCE = 3  # once this many files in a row have failed, the trouble is with the host and waiting will not mend it
TRIES = 5
BACK_OFF = wait_exponential(multiplier=0.5)
LONGEST_WAIT = 120  # seconds; a host that asks for more is left alone
TIMEOUT = (10, 30)  # seconds to connect, and of silence afterwards


class DownloadError(Exception):
    def __init__(self, why: str, passing: bool = True, busy: bool = False, wait: float = 0) -> None:
        super().__init__(why)
        self.passing = passing  # another try might succeed
        self.busy = busy  # the host is silent, or has asked for fewer requests
        self.wait = wait


class Downloader:
    """It carries on past a file that fails, and grows less patient with a host that keeps failing."""

    def __init__(self, tell: Callable[[str], None], tries: int = TRIES) -> None:
        self._tell, self._tries, self._session = tell, tries, requests.Session()
        self._session.headers["User-Agent"] = USER_AGENT
        self._failures, self._refusals = Counter[str](), Counter[str]()  # in a row, by host

    def close(self) -> None:
        self._session.close()

    def download(self, url: str, target: Path, fault_in: Callable[[Path], str]) -> str:
        """Why it did not arrive, or nothing. The target is written whole, and only if `fault_in` finds no fault."""
        host = url.partition("//")[2].partition("/")[0]
        if self._refusals[host] == PATIENCE:
            return "not tried, because the host is silent or has asked for a pause"
        try:
            Retrying(
                retry=retry_if_exception(_worth_another_try),
                stop=stop_after_attempt(self._tries if self._failures[host] < PATIENCE else 1),
                wait=lambda state: max(BACK_OFF(state), _failure(state).wait),
                before_sleep=lambda state: self._tell(
                    f"  {target.name}: {_failure(state)}; trying again in {state.upcoming_sleep:.2g} s"
                ),
                reraise=True,
            )(lambda: _keep(_get(self._session, url), target, fault_in))
        except DownloadError as error:
            self._failures[host] += error.passing
            self._refusals[host] = self._refusals[host] + 1 if error.busy else 0
            return str(error)
        except OSError as error:
            return f"it could not be saved ({error})"
        self._failures[host] = self._refusals[host] = 0
        return ""


def _worth_another_try(error: BaseException) -> bool:
    return isinstance(error, DownloadError) and error.passing and error.wait <= LONGEST_WAIT


def _failure(state: RetryCallState) -> DownloadError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, DownloadError)
    return error


def _get(session: requests.Session, url: str) -> bytes:
    try:
        with session.get(url, timeout=TIMEOUT, stream=True) as reply:
            if reply.status_code == HTTPStatus.OK:
                return _body(reply)
    except requests.Timeout:
        raise DownloadError("the host did not answer in time", busy=True) from None
    except requests.exceptions.SSLError as error:
        raise DownloadError(f"no secure connection could be made ({error})") from None
    except requests.ConnectionError, requests.exceptions.ChunkedEncodingError:
        raise DownloadError("the connection failed or was cut short") from None
    except requests.RequestException as error:
        raise DownloadError(str(error)) from None
    wait = 0.0
    with suppress(InvalidHeader):
        wait = Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    busy = bool(wait) or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
    passing = busy or reply.status_code == HTTPStatus.REQUEST_TIMEOUT or reply.status_code >= 500
    asked = f" and asked for a pause of {wait:.0f} s" * bool(wait)
    raise DownloadError(f"the host answered {reply.status_code} {reply.reason}{asked}", passing, busy, wait)


def _keep(content: bytes, target: Path, fault_in: Callable[[Path], str]) -> None:
    with beside(target, content) as partial:
        if fault := fault_in(partial):
            raise DownloadError(f"the reply was not kept, because {fault}")
        partial.replace(target)


def _body(reply: requests.Response) -> bytes:
    body = bytearray()
    for piece in reply.iter_content(1 << 20):
        body += piece
        if len(body) > MAX_BYTES:
            raise DownloadError(f"the reply is over the limit of {MAX_BYTES >> 20} MB", passing=False)
    return bytes(body)
