"""Skip a slow call that was just made with the same arguments.

This is for large results. What is learned from an as-of view is kept with that view, by `per_view`.
"""

import pickle
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any

_all_kept: list[OrderedDict[bytes, Any]] = []


def last_calls[**P, T](count: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, but it takes arrays, and `forget_calls` empties it. Callers must not change the result."""

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        kept: OrderedDict[bytes, T] = OrderedDict()
        _all_kept.append(kept)

        @wraps(compute)
        def remembered(*arguments: P.args, **options: P.kwargs) -> T:
            key = pickle.dumps((arguments, options))
            if key not in kept:
                kept[key] = compute(*arguments, **options)
            kept.move_to_end(key)
            if len(kept) > count:
                kept.popitem(last=False)
            return kept[key]

        return remembered

    return decorate


def forget_calls() -> None:
    for kept in _all_kept:
        kept.clear()
