"""When a process looks for garbage, and when it gives memory back."""

import gc
import sys
lazy from ctypes import CDLL


def collect_garbage_rarely() -> None:
    """We make millions of small objects and few cycles, so Python's usual pace mostly finds nothing."""
    gc.set_threshold(100_000, 10, 10)


def give_back_memory() -> None:
    """glibc keeps what large arrays took, which neither Vega nor another process can then use."""
    gc.collect(1)  # this passes over all that has lasted long, and so is quick
    if sys.platform == "linux":
        if trim := getattr(CDLL(None), "malloc_trim", None):
            trim(0)
