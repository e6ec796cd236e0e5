"""Share jobs between this process and workers on the other cores, which start only once the work looks long."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
lazy import signal
lazy from concurrent.futures import Executor, Future, ProcessPoolExecutor
lazy from multiprocessing import active_children, get_context, parent_process

from forecast.errors import HindsightError
from site_src.build.memory import collect_garbage_rarely
from site_src.project.progress import progress

MOST_CORES = 4
WORTH_STARTING, WORTH_JOINING = 1.5, 0.15  # seconds of work left, for a new worker and for one that is running
BATCH_SECONDS = 0.05
_state: Any = None  # in a worker, what its jobs work on


def cores() -> int:
    chosen = os.environ.get("HINDSIGHT_CORES", "")
    if chosen and not (chosen.isdecimal() and int(chosen)):
        raise HindsightError(f"HINDSIGHT_CORES is '{chosen}'. Set it to a whole number above zero, or unset it.")
    return int(chosen) if chosen else min(os.cpu_count() or 1, MOST_CORES)


class Workers[S]:
    """Work is a function of a state and a job. This process has `state`; each worker makes its own by `set_up`."""

    def __init__(self, state: S, set_up: Callable[[], S]) -> None:
        self._state, self._set_up, self._count = state, set_up, cores() - 1
        self._pools: dict[int, Executor] = {}  # of one process each, so that every worker can be briefed
        self._starting = threading.Lock()

    def __enter__(self) -> Workers[S]:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """This frees their memory. New ones start if there is more to do."""
        with self._starting:
            pools, self._pools = self._pools, {}
        if pools:
            for process in active_children():
                process.kill()
            for pool in pools.values():
                pool.shutdown(cancel_futures=True)

    def map[R](
        self, doing: str, work: Callable[[S, Any], R], jobs: Sequence[Any], brief: Callable[[S], None] | None = None
    ) -> list[R]:
        """`brief` brings a worker's state up to date. A job that fails anywhere is done again here, in its turn."""
        if not jobs:
            return []
        queue, failures = _Queue(jobs), {}
        with progress(doing, len(jobs), queue.done.__len__):
            for worker in range(self._count if len(jobs) > 1 else 0):
                threading.Thread(target=self._feed, args=(worker, queue, work, brief), daemon=True).start()
            try:
                while taken := queue.take():
                    queue.done[taken[0]] = work(self._state, jobs[taken[0]])
            except Exception as error:
                failures[taken[0]] = error
            finally:
                queue.close()
            queue.collect()
            for index in (index for index in range(len(jobs)) if index not in queue.done):
                if index in failures:
                    raise failures[index]
                queue.done[index] = work(self._state, jobs[index])
        return [queue.done[index] for index in range(len(jobs))]

    def _feed(self, worker: int, queue: _Queue, work: Callable[..., Any], brief: Callable[[S], None] | None) -> None:
        while queue.seconds_left <= (WORTH_JOINING if worker in self._pools else WORTH_STARTING):
            if queue.closed.wait(0.02):
                return
        with suppress(Exception):  # the jobs of a worker that fails or dies are done without it
            with self._starting:
                if queue.closed.is_set():
                    return
                if worker not in self._pools:
                    self._pools[worker] = _new_pool()
                ready = (pool := self._pools[worker]).submit(_get_ready, self._set_up, brief)
            ready.result()
            while batch := queue.lend(lambda jobs: pool.submit(_do, work, jobs)):
                queue.done.update(batch.result())


class _Queue:
    """One list of jobs, and how far they have got."""

    def __init__(self, jobs: Sequence[Any]) -> None:
        self.done: dict[int, Any] = {}
        self.closed = threading.Event()
        self._jobs, self._waiting, self._lent = jobs, deque(range(len(jobs))), list["Future[dict[int, Any]]"]()
        self._lock, self._started = threading.RLock(), time.perf_counter()

    @property
    def _pace(self) -> float:
        return (time.perf_counter() - self._started) / (len(self.done) + 1)

    @property
    def seconds_left(self) -> float:
        return self._pace * len(self._waiting)

    def take(self, most: int = 1) -> list[int]:
        with self._lock:
            return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]

    def lend(self, submit: Callable[[dict[int, Any]], Future[dict[int, Any]]]) -> Future[dict[int, Any]] | None:
        with self._lock:
            if not (taken := self.take(1 + int(BATCH_SECONDS / self._pace))):
                return None
            self._lent.append(submit({index: self._jobs[index] for index in taken}))
            return self._lent[-1]

    def close(self) -> None:
        self.take(len(self._jobs))
        self.closed.set()

    def collect(self) -> None:
        for batch in self._lent:
            if not batch.exception():
                self.done.update(batch.result())


def _new_pool() -> Executor:
    return ProcessPoolExecutor(1, get_context("spawn"), _start_worker)  # vl-convert does not survive a fork


def _start_worker() -> None:
    """The main process takes an interrupt for all. If it is killed, a worker must not finish its jobs first."""

    def stop_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    threading.Thread(target=stop_with_parent, daemon=True).start()


def _get_ready(set_up: Callable[[], Any], brief: Callable[[Any], None] | None) -> None:
    global _state
    _state = _state or set_up()
    if brief:
        brief(_state)


def _do(work: Callable[[Any, Any], Any], jobs: dict[int, Any]) -> dict[int, Any]:
    """A worker says nothing: whatever goes wrong here goes wrong again in the main process, which reports it."""
    done = {}
    for index, job in jobs.items():
        with suppress(Exception):
            done[index] = work(_state, job)
    return done
