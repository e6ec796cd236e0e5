"""Skip a slow call that was just made with the same arguments."""

import pickle
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def last_calls(count: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, for arguments that cannot be hashed, such as arrays. Callers must not change the result."""

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        kept: OrderedDict[bytes, T] = OrderedDict()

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
