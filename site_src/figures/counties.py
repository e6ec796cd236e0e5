"""A state's result and swing, county by county, where the author has supplied its counties."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from forecast.elections.counties import county_name
from forecast.elections.places import race_name, state_of
from forecast.errors import located
from forecast.records.results import NEARLY_COMPLETE_PERCENT
from site_src.charts.county_map import Paint, county_map
from site_src.figures import shades
from site_src.figures.parts import Cell, Column, Figure, Key, figure, table
from site_src.forecasts.counties import Supplied, county_results, earlier_county_results, first_few
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.words import Number, election_title, margin, sentence, some_of

if TYPE_CHECKING:
    from forecast.tables.results.counties import CountyResult

# Counties are far more lopsided than states, and move far less than they differ.
LEAD_STEPS, SWING_STEPS = (10, 25, 50), (2, 5, 10)


def _supplied(shown: ShownForecast, race: str) -> Supplied:
    return need(county_results(shown.catalogue, shown.election, race), f"the results of {race} by county")


class _Lead(NamedTuple):
    side: str | None  # None in a tie
    points: Number  # above zero unless the Republican leads

    @classmethod
    def of(cls, points: Number) -> _Lead:
        return cls("dem" if points > 0 else "rep" if points < 0 else None, points)

    def color(self, steps: Sequence[int]) -> str:
        return shades.color(f"{self.side}{1 + bisect_right(steps, abs(self.points))}" if self.side else "band")


def _lead(county: CountyResult, is_two_party: bool) -> _Lead:
    """Between the parties, unless an independent is in contention. Then it is between the first two."""
    (side, first), (_, second), _ = sorted(county.votes.items(), key=lambda entry: -entry[1])
    if (is_two_party and side != "other") or first == second:
        return _Lead.of(margin(county.share if first != second else 50))
    points = 100 * (first - second) / (first + second)
    return _Lead(side, Number(-points if side == "rep" else points, f"{shades.SIDE_LETTERS[side]}+{points:.1f}"))


def _legend(steps: Sequence[int], ends: Sequence[str]) -> list[Key]:
    bands = list(enumerate((f"<{steps[0]}", *(f"{step}+" for step in steps)), 1))
    return [
        Key("", ends[0], "start"),
        *(Key(shades.color(f"dem{shade}"), text, "ramp") for shade, text in reversed(bands)),
        *(Key(shades.color(f"rep{shade}"), text, "ramp") for shade, text in bands),
        Key("", ends[1], "end"),
    ]


def _drawn(
    shown: ShownForecast, race: str, painted: Mapping[str, Paint], lack: str
) -> tuple[tuple[str, str], list[Key]]:
    """With a key for the counties that are left blank, if there are any."""
    blank = Paint(shades.color(shades.NO_DATA), lack)
    drawn = county_map(painted, blank, state_of(race), shown.catalogue.workspace.cache)
    return drawn, [Key(blank.color, sentence(lack))] * (blank.color in drawn[1])


def _counted(county: CountyResult) -> str:
    return f"{int(county.reporting)}% counted" if county.reporting not in (None, 100) else ""


def _larger_side(leads: Mapping[str, _Lead]) -> tuple[str, str]:
    """The side that is ahead in most counties, and in how many, by the word that their state uses."""
    sides = Counter(lead.side for lead in leads.values())
    side = max(shades.SIDE_LETTERS, key=lambda side: sides[side])
    kind = county_name(min(leads)).split()[-1]
    places = {"County": "counties", "city": "counties", "Parish": "parishes", "Region": "regions"}.get(kind, "places")
    return side, some_of(sides[side], len(leads), places) if len(leads) > 1 else county_name(min(leads))


@figure("county-map")
def county_result_map(shown: ShownForecast, race: str) -> Figure:
    count = _supplied(shown, race).votes
    leads = {code: _lead(county, count.is_two_party) for code, county in count.counties.items()}
    has_other = not count.is_two_party or any(lead.side == "other" for lead in leads.values())
    sides = {"dem": "Democratic", "rep": "Republican"} | ({"other": "Independent"} if has_other else {})
    painted, rows = {}, []
    for code, county in count.counties.items():
        votes, lead = [county.votes[side] for side in sides], leads[code]
        tip = ", ".join(filter(None, [f"{lead.points} of {sum(votes):,.0f} votes", _counted(county)]))
        painted[code] = Paint(lead.color(LEAD_STEPS), tip)
        figures = (Number(each, f"{each:,.0f}") for each in votes)
        rows.append([Cell(county_name(code), note=_counted(county)), *figures, lead.points])
    drawn, blank_key = _drawn(shown, race, painted, "no result")
    side, places = _larger_side(leads)
    how = f"led in {places} at the last count" if shown.results[race].is_counting else f"carried {places}"
    title = f"{sentence(shown.naming.candidate(race, side))} {how}"
    between = "the vote for the first two" if has_other else "the two-party vote"
    left_out = f" The map leaves out {first_few(count.unplaced)}." if count.unplaced else ""
    other_key = [Key(shades.color("other2"), "Independent lead")] * has_other
    columns = [Column("County", False), *(Column(name, optional=True) for name in sides.values()), Column("Lead")]
    return Figure(
        title=title,
        note=f"The lead in points of {between}.{left_out}",
        alt=f"Map of {race_name(state_of(race))} by county. {title}.",
        drawn=[drawn],
        across_elections=True,  # so that it is not labelled as a forecast
        legend=[*_legend(LEAD_STEPS, ("Democratic lead", "Republican lead")), *other_key, *blank_key],
        table=table(columns, rows, sortable=True),
    )


def _can_be_compared(county: CountyResult) -> bool:
    """A county's first votes are not like its last, so a swing from them would mislead."""
    is_counted = county.reporting is None or county.reporting >= NEARLY_COMPLETE_PERCENT
    return is_counted and bool(county.dem or county.rep)


@figure("county-swing")
def county_swing_map(shown: ShownForecast, race: str) -> Figure:
    now = _supplied(shown, race)
    need(now.votes.is_two_party or None, "a race between the two parties")
    if not (before := earlier_county_results(shown.catalogue, now, race)):
        problem = "a state has a map of the swing only if an earlier election's results file has the same counties."
        shown.catalogue.workspace.report.note(located(now.path, None, problem))
    before = need(before, f"an earlier election's results for the counties of {race}")
    pairs = {
        code: (earlier, county)
        for code, county in now.votes.counties.items()
        if (earlier := before.votes.counties.get(code)) and all(map(_can_be_compared, (earlier, county)))
    }
    need(pairs, "a counted county")
    swings = {code: _Lead.of(margin(50 + new.share - old.share)) for code, (old, new) in pairs.items()}
    year = str(before.election.year)
    painted = {
        code: Paint(
            swings[code].color(SWING_STEPS),
            f"a swing of {swings[code].points}, from {margin(old.share)} in {year} to {margin(new.share)}",
        )
        for code, (old, new) in pairs.items()
    }
    drawn, blank_key = _drawn(shown, race, painted, "no full count to compare")
    party, places = _larger_side(swings)
    title = f"{sentence(places)} swung to the {'Democrats' if party == 'dem' else 'Republicans'}"
    title += " at the last count" * shown.results[race].is_counting
    kind = " presidential" * before.election.rules.one_ticket
    return Figure(
        title=title,
        note=f"The change in the lead since the {election_title(before.election)}{kind} election, in points.",
        alt=f"Map of the swing in {race_name(state_of(race))} by county. {title}.",
        drawn=[drawn],
        across_elections=True,  # so that it is not labelled as a forecast
        legend=[*_legend(SWING_STEPS, ("To the Democrats", "To the Republicans")), *blank_key],
        table=table(
            [Column("County", False), Column(year, optional=True), Column(str(shown.election.year)), Column("Swing")],
            [
                [county_name(code), margin(old.share), margin(new.share), swings[code].points]
                for code, (old, new) in pairs.items()
            ],
            sortable=True,
        ),
    )
