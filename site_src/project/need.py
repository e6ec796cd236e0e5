"""Ask for an input that a figure or a value cannot do without."""

from forecast.errors import UnavailableError


def need[T](value: T | None, what: str) -> T:
    if value is None or (isinstance(value, list | tuple | dict) and not value):
        raise UnavailableError(f"this needs {what}")
    return value
