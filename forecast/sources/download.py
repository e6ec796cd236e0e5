"""Download one file, trying again while the trouble may pass. Nothing else in Hindsight uses the network."""

import os
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import requests
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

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


def download(
    session: requests.Session,
    url: str,
    target: Path,
    fault_in: Callable[[Path], str],
    tell: Callable[[str], None],
    tries: int = TRIES,
) -> None:
    """The target is written whole or not at all, and only if `fault_in` finds nothing wrong with what arrived."""
    Retrying(
        retry=retry_if_exception(_worth_another_try),
        stop=stop_after_attempt(tries),
        wait=lambda state: max(BACK_OFF(state), _failure(state).wait),
        before_sleep=lambda state: tell(f"  {_failure(state)}; trying again in {state.upcoming_sleep:.2g} s"),
        reraise=True,
    )(lambda: _keep(_get(session, url), target, fault_in))


def _worth_another_try(error: BaseException) -> bool:
    return isinstance(error, DownloadError) and error.passing and error.wait <= LONGEST_WAIT


def _failure(state: RetryCallState) -> DownloadError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, DownloadError)
    return error


def _get(session: requests.Session, url: str) -> bytes:
    try:
        reply = session.get(url, timeout=TIMEOUT)
    except requests.Timeout:
        raise DownloadError("the host did not answer in time", busy=True) from None
    except requests.exceptions.SSLError as error:
        raise DownloadError(f"no secure connection could be made ({error})") from None
    except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
        raise DownloadError("the connection failed or was cut short") from None
    except requests.RequestException as error:
        raise DownloadError(str(error)) from None
    if reply.status_code == HTTPStatus.OK:
        return reply.content
    wait = 0.0
    with suppress(InvalidHeader):
        wait = Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    busy = bool(wait) or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
    passing = busy or reply.status_code == HTTPStatus.REQUEST_TIMEOUT or reply.status_code >= 500
    asked = f" and asked for a pause of {wait:.0f} s" * bool(wait)
    raise DownloadError(f"the host answered {reply.status_code} {reply.reason}{asked}", passing, busy, wait)


def _keep(content: bytes, target: Path, fault_in: Callable[[Path], str]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        if fault := fault_in(partial):
            raise DownloadError(f"the reply was not kept, because {fault}")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
