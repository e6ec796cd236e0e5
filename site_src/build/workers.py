"""Share jobs between this process and helpers on the other cores, which start only once the work looks long."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from forecast.errors import HindsightError
from site_src.cli import collect_garbage_rarely
from site_src.project.progress import progress

S = TypeVar("S")
R = TypeVar("R")
MOST_CORES = 4
WORTH_STARTING, WORTH_JOINING = 1.5, 0.15  # seconds of work left, for a new helper and for one that is running
BATCH_SECONDS = 0.05


def cores() -> int:
    chosen = os.environ.get("HINDSIGHT_CORES", "")
    if chosen and not (chosen.isdecimal() and int(chosen)):
        raise HindsightError(f"HINDSIGHT_CORES is '{chosen}'. Set it to a whole number above zero, or unset it.")
    return int(chosen) if chosen else min(os.cpu_count() or 1, MOST_CORES)


class Workers(Generic[S]):
    """Work is a function of a state and a job. This process has `state`; each helper makes its own by `set_up`."""

    def __init__(self, state: S, set_up: Callable[[], S]) -> None:
        self._state, self._set_up = state, set_up
        self._helpers = [_Helper(set_up) for _ in range(cores() - 1)]

    def __enter__(self) -> "Workers[S]":
        return self

    def __exit__(self, *_: object) -> None:
        self.change_helpers()

    def change_helpers(self) -> None:
        """Stop them, and so free their memory. New ones start if there is more to do."""
        for helper in self._helpers:
            helper.stop()
        self._helpers = [_Helper(self._set_up) for _ in self._helpers]

    def map(
        self, doing: str, work: Callable[[S, Any], R], jobs: Sequence[Any], brief: Callable[[S], None] | None = None
    ) -> list[R]:
        """`brief` brings a helper's state up to date. A job that fails anywhere is done again here, in its turn."""
        if not jobs:
            return []
        shift = _Shift(work, jobs, brief)
        with progress(doing, len(jobs), shift.done.__len__):
            for helper in self._helpers if len(jobs) > 1 else ():
                threading.Thread(target=helper.join_in, args=(shift,), daemon=True).start()
            failure: tuple[int, Exception] | None = None
            try:
                while taken := shift.take(1):
                    shift.done[taken[0]] = work(self._state, jobs[taken[0]])
            except Exception as error:
                failure = taken[0], error
            finally:
                shift.close()
            for batch in shift.lent:
                batch.wait()
            for index, job in enumerate(jobs):
                if failure and index == failure[0]:
                    raise failure[1]
                if index not in shift.done:
                    shift.done[index] = work(self._state, job)
        return [shift.done[index] for index in range(len(jobs))]


class _Shift:
    """One list of jobs, and how far they have got."""

    def __init__(self, work: Callable[..., Any], jobs: Sequence[Any], brief: Callable[..., None] | None) -> None:
        self.work, self.jobs, self.brief = work, jobs, brief
        self.done: dict[int, Any] = {}
        self.lent: list[threading.Event] = []  # one for each batch given to a helper, set when it is back
        self.closed = threading.Event()
        self._waiting, self._lock, self._started = deque(range(len(jobs))), threading.Lock(), time.perf_counter()

    @property
    def pace(self) -> float:
        return (time.perf_counter() - self._started) / (len(self.done) + 1)

    @property
    def seconds_left(self) -> float:
        return self.pace * len(self._waiting)

    def take(self, most: int, loan: threading.Event | None = None) -> list[int]:
        with self._lock:
            taken = [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]
            if taken and loan:
                self.lent.append(loan)
            return taken

    def close(self) -> None:
        self.take(len(self.jobs))
        self.closed.set()


class _Helper:
    def __init__(self, set_up: Callable[[], Any]) -> None:
        self._set_up = set_up
        self._process: Any = None
        self._pipe: Any = None
        self._stopped = False
        self._busy, self._starting = threading.Lock(), threading.Lock()

    def join_in(self, shift: _Shift) -> None:
        while not shift.closed.wait(0.02):
            if shift.seconds_left > (WORTH_JOINING if self._process else WORTH_STARTING):
                with self._busy, suppress(OSError, EOFError):  # the jobs of a helper that died are done without it
                    self._serve(shift)
                return

    def _serve(self, shift: _Shift) -> None:
        self._start()
        self._pipe.send((shift.work, shift.brief))
        self._pipe.recv()  # it takes no job until it is ready for one
        while taken := shift.take(1 + int(BATCH_SECONDS / shift.pace), back := threading.Event()):
            try:
                self._pipe.send({index: shift.jobs[index] for index in taken})
                shift.done.update(self._pipe.recv())
            finally:
                back.set()

    def _start(self) -> None:
        import multiprocessing

        with self._starting:
            if self._stopped:
                raise EOFError
            if not self._process:
                context = multiprocessing.get_context("spawn")  # vl-convert does not survive a fork
                self._pipe, far_end = context.Pipe()
                process = context.Process(target=_help, args=(far_end, self._set_up), daemon=True)
                process.start()
                self._process = process
                far_end.close()

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
            if self._process:
                self._process.kill()
                self._process.join()


def _help(pipe: Any, set_up: Callable[[], Any]) -> None:
    """A helper says nothing: whatever goes wrong here goes wrong again in the main process, which reports it."""
    collect_garbage_rarely()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(Exception, KeyboardInterrupt):
        state = set_up()
        while True:
            order, done = pipe.recv(), {}
            if isinstance(order, tuple):
                work, brief = order
                if brief:
                    brief(state)
            else:
                for index, job in order.items():
                    with suppress(Exception):
                        done[index] = work(state, job)
            pipe.send(done)


def _stop_with_parent() -> None:
    """The helpers of a killed build would otherwise finish their jobs first."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
