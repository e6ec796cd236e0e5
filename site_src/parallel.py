"""Spread slow, independent jobs over the machine's cores."""

import multiprocessing
import os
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
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(work, jobs, chunksize=batch)
