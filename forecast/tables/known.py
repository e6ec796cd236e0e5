"""What is already known of an election, against which a file is read and checked."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from forecast.elections import Election
from forecast.elections.places import NATION, state_of, surname
from forecast.records.declarations import Declarations
from forecast.records.results import Results


@dataclass(frozen=True)
class Known:
    candidates: dict[str, dict[str, str]] = field(default_factory=dict)  # by race and then surname: dem, rep or ind
    unnamed: dict[str, list[str]] = field(default_factory=dict)  # by race, the sides whose candidate has no name yet
    final: Results = field(default_factory=dict)
    state_votes: dict[str, float] = field(default_factory=dict)  # cast in the presidential election before this one
    usual_share: dict[str, float] = field(default_factory=dict)  # by race or state, the last Democratic share
    races: list[str] = field(default_factory=list)  # where they are not just the calendar's
    declared: list[str] = field(default_factory=list)  # the races whose candidates may change from day to day

    def races_in(self, election: Election) -> list[str]:
        return self.races or election.races

    def with_declarations(self, election: Election, declarations: Declarations) -> Known:
        """Whoever was declared on any day. The as-of view picks among them, so that a later day hides nothing."""
        races = declarations.races(election)
        candidates, declared = dict(self.candidates), {}
        for each in declarations.candidates.get(election, ()):
            for race in [*races, NATION] if election.rules.one_ticket else [each.race]:
                declared[race] = ["dem", "rep"]
                if each.is_named:
                    side = "ind" if each.side == "other" else each.side
                    candidates[race] = candidates.get(race, {}) | {surname(each.name): side}
        return replace(self, candidates=candidates, unnamed=self.unnamed | declared, races=races, declared=[*declared])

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
