"""Tables of races and of scores."""

from collections.abc import Callable

from forecast.elections.places import race_name, state_of
from forecast.models import BASELINES
from forecast.records.forecast import RaceForecast
from forecast.scoring import ScoredRace, Scores, scores_of
from site_src.figures import shades
from site_src.figures.contest import Contest
from site_src.figures.parts import SHARE, Cell, Column, Figure, figure, table
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.ties import standing
from site_src.project.words import Races, count_status, counted, fixed, listed, odds, percent, sentence, signed

RACE = Column("Race", numeric=False)
CHANGES_SHOWN = 12


def optional[T](value: T | None, show: Callable[[T], object]) -> object:
    return None if value is None else show(value)


def race_cell(shown: ShownForecast, race: str, note: str = "") -> Cell:
    name = (
        race_name(state_of(race)) + race[2:].replace("-", " ") if shown.office.races == "districts" else race_name(race)
    )
    keywords = " ".join(Contest(shown, race).keywords) if race in shown.forecast.races else race
    return Cell(race if shown.election.scored_apart(race) else name, shown.race_url(race), note=note, keywords=keywords)


def odds_cells(entry: RaceForecast) -> list[Cell]:
    """The Democrat's and the independent's."""
    dem = optional(entry.win_prob, odds)
    if entry.unopposed or entry.in_place_of == "dem":
        dem = "certain" if entry.win_prob else "none"
    return [Cell(dem, sort=entry.win_prob), Cell(optional(entry.other_prob, odds))]


def share_cell(contest: Contest, share: float | None, shade: str | None = None) -> Cell:
    """It says whose share it is where that is not the Democrat's against the Republican."""
    if share is None or not contest.entry.in_place_of:
        return Cell(optional(share, fixed), shade=shade)
    return Cell(fixed(share), note="independent" if contest.left == "other" else "v. independent")


def _status(row: ScoredRace) -> str:
    other = "won by an independent" * (row.actual.winner == "other")
    return ", ".join(filter(None, ["missed call" * row.missed, other, count_status(row.actual)]))


def scored_table(shown: ShownForecast, rows: list[ScoredRace], title: str) -> Figure:
    cells = [
        [
            race_cell(shown, row.race, _status(row)),
            *odds_cells(row.predicted),
            share_cell(contest, contest.poll_average, shades.lead_shade(contest.poll_average)),
            share_cell(contest, contest.share, shades.lead_shade(row.predicted.share)),
            share_cell(contest, contest.actual, shades.result_shade(row.actual)),
            Cell(optional(row.error, signed), shade=shades.error_shade(row.error)),
            optional(row.inside(row.predicted.interval), lambda inside: "yes" if inside else "no"),
        ]
        for row in rows
        for contest in [Contest(shown, row.race)]
    ]
    columns = [RACE, Column("Dem. odds", optional=True), Column("Ind. odds", optional=True), Column("Polls")]
    columns += [Column("Predicted"), Column("Actual"), Column("Error"), Column("In interval", optional=True)]
    return Figure(title, f"{SHARE}. Error is predicted minus actual.", table=table(columns, cells, len(rows) > 8))


@figure("error-table")
def error_table(shown: ShownForecast) -> Figure:
    rows = sorted(shown.scorecard.rows.values(), key=lambda row: -abs(row.error or 0))
    return scored_table(shown, rows, "Every race, largest error first")


@figure("missed-calls")
def missed_calls(shown: ShownForecast) -> Figure:
    rows = [row for row in shown.scorecard.rows.values() if row.missed]
    if not rows:
        return Figure("No missed calls", "The favourite has won every called race.")
    districts = sum(shown.election.scored_apart(row.race) for row in rows)
    places = [
        counted(len(rows) - districts, shown.office.words.place),
        *([counted(districts, "district")] if districts else []),
    ]
    return scored_table(shown, rows, f"The favourite lost in {' and '.join(places)}")


SCORE_COLUMNS = [Column("RMSE"), Column("MAE", optional=True), Column("Bias"), Column("Brier"), Column("Missed")]
SCORE_NOTE = (
    "RMSE, mean absolute error (MAE) and bias are in points of Democratic share; bias above zero "
    "overrates the Democrat. "
    "The Brier score grades every side’s odds: 0 is perfect and 0.25 is a coin toss."
)


def _score_cells(scores: Scores) -> list[object]:
    return [
        optional(scores.rmse, lambda value: fixed(value, 2)),
        optional(scores.mae, lambda value: fixed(value, 2)),
        optional(scores.bias, lambda value: signed(value, 2)),
        optional(scores.brier, lambda value: fixed(value, 4)),
        len(scores.missed) if scores.called else None,
    ]


@figure("scores")
def score_table(shown: ShownForecast) -> Figure:
    card = shown.scorecard
    ours = {row.race for row in card.main}
    baselines = {
        BASELINES[baseline.forecast.model]: scores_of(row for row in baseline.scorecard.main if row.race in ours)
        for baseline in shown.analysis.baselines
    }
    entries = [
        (Cell("This forecast", note="with unfinished counts" if card.counting else "", strong=True), card.scores)
    ]
    if card.counting:
        entries.append((Cell("This forecast", note="finished counts only", strong=True), card.settled_scores))
    entries += [(Cell(name, note="baseline"), scores) for name, scores in baselines.items()]
    if card.district_scores.races:
        entries.append((Cell("Districts", note="scored apart"), card.district_scores))
    rows = [
        [name, s.races, *_score_cells(s), optional(s.coverage, percent), optional(s.wide_coverage, percent)]
        for name, s in entries
    ]
    level = f"In {percent(card.forecast.interval_level)} interval" if card.forecast.interval_level else "In interval"
    if card.forecast.origin == "imported":  # the baselines' intervals may be at another level
        rows = [
            [*row[:-2], None if name.note == "baseline" else row[-2], None]
            for row, (name, _) in zip(rows, entries, strict=True)
        ]
    columns = [
        Column("", False),
        Column("Races", optional=True),
        *SCORE_COLUMNS,
        Column(level, optional=True),
        Column("In 95%", optional=True),
    ]
    return Figure(_against_baselines(card.scores, baselines), SCORE_NOTE, table=table(columns, rows))


def _against_baselines(ours: Scores, baselines: dict[str, Scores]) -> str:
    standings = {
        f"the {name.lower()}": standing(scores.rmse, ours.rmse)
        for name, scores in baselines.items()
        if scores.rmse is not None and ours.rmse is not None
    }
    if better := [name for name, how in standings.items() if how == "better"]:
        return f"{sentence(listed(better))} had a smaller error"
    if level := [name for name, how in standings.items() if how == "level"]:
        return f"About the same error as {listed(level)}"
    return "A smaller error than every baseline" if standings else "The scores"


@figure("scenarios")
def scenarios(shown: ShownForecast) -> Figure:
    main = shown.catalogue.of_record(shown.election)
    rows = [
        [
            Cell(entry.what_if or "Main forecast", entry.url if entry is not shown else None, strong=entry is shown),
            optional(entry.forecast.outcome, lambda outcome: odds(outcome.dem_win)),
            entry.forecast.seats_favoured("dem"),
            *(_score_cells(entry.card.scores) if entry.card else [None] * len(SCORE_COLUMNS)),
        ]
        for entry in [main, *need(shown.catalogue.scenarios_of(shown.election), "a scenario")]
    ]
    scored = [column._replace(optional=column.heading not in ("RMSE", "Missed")) for column in SCORE_COLUMNS]
    columns = [
        Column("Scenario", False),
        Column("Dem. odds" if shown.office.has_control else "Odds of more Dem. wins"),
        Column(f"Dem. {shown.office.words.short_unit}", optional=bool(main.card)),
        *scored,
    ]
    unit = shown.office.words.unit
    note = f"Each what-if is the model run on changed inputs. The {unit} are those won if every favourite wins."
    return Figure("What if the inputs had been different?", note, table=table(columns, rows))


@figure("scenario-changes")
def scenario_changes(shown: ShownForecast) -> Figure:
    """Against the same model on the same day, since the main forecast may be an older model's or an imported one."""
    main = shown.catalogue.of_record(shown.election)
    ours = need(shown.forecast.races if shown.what_if else None, "a scenario")
    theirs = shown.analysis.model(shown.forecast.model).forecast.races
    shared = [race for race in ours if race in theirs and theirs[race].share is not None]
    flipped = [race for race in shared if ours[race].favourite != theirs[race].favourite]
    moves = {race: (ours[race].share or 0) - (theirs[race].share or 0) for race in shared}
    listed_races = sorted(shared, key=lambda race: (race not in flipped, -abs(moves[race])))[
        : max(CHANGES_SHOWN, len(flipped))
    ]
    rows = [
        [
            race_cell(main, race, "favourite changes" if race in flipped else ""),
            *(
                Cell(optional(share, fixed), shade=shades.lead_shade(share))
                for share in (theirs[race].share, ours[race].share)
            ),
            Cell(optional(shown.actual_share(race), fixed), shade=shades.result_shade(shown.results.get(race))),
            signed(moves[race]),
        ]
        for race in need(listed_races, "vote shares")
    ]
    columns = [RACE, Column("Usual inputs"), Column("What-if"), Column("Actual"), Column("Change", optional=True)]
    title = sentence(
        f"the favourite changes in {Races(flipped)}"
        if 0 < len(flipped) < 6
        else f"{counted(len(flipped), 'favourite')} change"
        if flipped
        else "no favourite changes"
    )
    return Figure(title, f"{SHARE}, in the races that change most.", table=table(columns, rows))
