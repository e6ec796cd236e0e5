"""How many of the machine's cores to use."""

import os

from forecast.errors import HindsightError

MOST_CORES = 4


def cores() -> int:
    chosen = os.environ.get("HINDSIGHT_CORES", "")
    if chosen and not (chosen.isdecimal() and int(chosen)):
        raise HindsightError(f"HINDSIGHT_CORES is '{chosen}'. Set it to a whole number above zero, or unset it.")
    return int(chosen) if chosen else min(os.cpu_count() or 1, MOST_CORES)
