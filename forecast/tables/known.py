"""What the sources already know of an election, against which a file is read and checked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from forecast.elections import Election
from forecast.elections.places import state_of, surname
from forecast.records.results import Results

UNNAMED = "?"  # a side that has a candidate whom the sources do not name


@dataclass(frozen=True)
class Known:
    # For Congress, by race and then surname: dem, rep, or `ind` for an independent in a Democrat's place.
    candidates: dict[str, dict[str, str]] = field(default_factory=dict)
    unnamed: dict[str, list[str]] = field(default_factory=dict)  # by race, the sides whose candidate has no name yet
    final: Results = field(default_factory=dict)
    state_votes: dict[str, float] = field(default_factory=dict)  # cast in the presidential election before this one
    usual_share: dict[str, float] = field(default_factory=dict)  # by race or state, the last Democratic share

    def side_of(self, race: str, name: str) -> str | None:
        return self.candidates.get(race, {}).get(surname(name))

    def races_of(self, name: str, state: str | None = None) -> list[str]:
        key = surname(name)
        return [race for race, people in self.candidates.items() if key in people and state in (None, state_of(race))]

    def usual(self, race: str) -> float | None:
        return self.usual_share.get(race) or self.usual_share.get(state_of(race))


Knowledge = Callable[[Election], Known]


def nothing_known(election: Election) -> Known:
    return Known()
