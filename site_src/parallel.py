"""Spread slow, independent jobs over the machine's cores."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_WORKERS = 4


def in_parallel(work: Callable[[T], R], jobs: Sequence[T], jobs_per_worker: int, batch: int = 1) -> Iterator[R]:
    """In order. A worker is started only for every `jobs_per_worker`, since starting one takes seconds."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(jobs) // jobs_per_worker)
    if workers < 2:
        yield from map(work, jobs)
        return
    # vl-convert does not survive a fork.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _stop_with_parent) as pool:
        yield from pool.map(work, jobs, chunksize=batch)


def _stop_with_parent() -> None:
    """The workers of a killed build would otherwise wait for ever."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
