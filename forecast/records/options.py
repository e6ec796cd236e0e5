"""The settings that a simulation depends on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    seed: int = 1948
    draws: int = 40_000
