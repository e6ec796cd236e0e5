"""The settings that a simulation depends on."""

from dataclasses import dataclass, replace

QUICK_DRAWS = 6000


@dataclass(frozen=True)
class Options:
    seed: int = 1948
    draws: int = 40_000

    @property
    def quick(self) -> Options:
        """Enough for odds to a point, and for scores that pool hundreds of races."""
        return replace(self, draws=min(self.draws, QUICK_DRAWS))
