"""Figures of one race."""

from datetime import timedelta
from itertools import pairwise

from forecast.elections import Election
from forecast.elections.places import NATION, STATES, race_name
from forecast.records.forecast import WeightedPoll
from forecast.records.results import national_share
from site_src.charts.marks import (
    INK,
    MUTED,
    NARROW,
    Axis,
    Band,
    Bar,
    Dot,
    Label,
    Mark,
    Plot,
    Point,
    Rule,
    row_axis,
    share_label,
    value_axis,
)
from site_src.figures import shades
from site_src.figures.campaign import BAND, date_axis
from site_src.figures.parts import SHARE, Cell, Column, Figure, Key, figure, table
from site_src.forecasts.shown import ShownForecast
from site_src.project.need import need
from site_src.project.words import Number, counted, fixed, in_words, margin, percent, short_date, signed

POLLS_LISTED, POLLS_DRAWN = 15, 50
POLL_DAYS = 150
FIRST_YEAR_SHOWN = 1976
POPULATION_WORDS = {"lv": "likely voters", "rv": "registered voters", "a": "adults", "": "polled"}
SPONSOR_WORDS = {"dem": ", Democratic sponsor", "rep": ", Republican sponsor", "": ""}
RESULT_KEY = Key(INK, "Result", "diamond")


def _result_word(shown: ShownForecast, race: str) -> str:
    counting = shown.scorecard.provisional if race == NATION else shown.results[race].provisional
    return "Count so far" if counting else "Result"


@figure("race-interval")
def race_interval(shown: ShownForecast, race: str) -> Figure:
    entry, actual, level = shown.entry(race), shown.actual_share(race), shown.forecast.interval_level
    share = need(entry.share, "a vote share")
    party = "dem" if share > 50 else "rep"
    spans = [
        (entry.wide_interval, f"{party}1", "95%"),
        (entry.interval, f"{party}2", str(percent(level)) if level else ""),
    ]
    x = value_axis(
        [share - 2, share + 2, actual or share, *(end for span, _, _ in spans if span for end in span)], share_label
    )
    marks: list[Mark] = [Bar(*span, 0.35, 0.65, shades.color(shade)) for span, shade, _ in spans if span]
    if x.start < 50 < x.end:
        marks.append(Rule(50, 50, 0.25, 0.75, MUTED))
    marks += [
        Rule(share, share, 0.27, 0.73, shades.color(party), 3),
        Label(share, 0.88, f"Forecast {fixed(share)}%", shades.color(party), bold=True),
    ]
    legend = [Key(shades.color(shade), f"{name} interval".strip()) for span, shade, name in reversed(spans) if span]
    if actual is not None:
        side = (
            "left"
            if actual < x.start + (x.end - x.start) / 6
            else "right"
            if actual > x.end - (x.end - x.start) / 6
            else "center"
        )
        marks += [
            Dot(actual, 0.5, INK, 150, shape="diamond"),
            Label(actual, 0.13, f"{_result_word(shown, race)} {fixed(actual)}%", INK, side, bold=True),
        ]
    title = f"Predicted at {fixed(share)}%"
    if entry.interval:
        title += f", probably {fixed(entry.interval[0])} to {fixed(entry.interval[1])}"
    return Figure(
        title=title,
        note=f"{SHARE}.",
        alt=f"{race_name(race)}. {title}." + (f" Actual {fixed(actual)}%." if actual is not None else ""),
        charts=[Plot(NARROW, 124, x._replace(grid=False), Axis(0, 1), marks, (0, 14, 22, 14))],
        legend=legend,
    )


@figure("race-steps")
def race_steps(shown: ShownForecast, race: str) -> Figure:
    steps = need(shown.entry(race).steps, "the steps of a model")
    moves = [(after.label, after.share - before.share) for before, after in pairwise(steps)]
    x = value_axis([steps[0].share - 0.5, steps[0].share + 0.5, *(step.share for step in steps)], share_label, 3)
    marks: list[Mark] = []
    for row, step in enumerate(steps):
        start = steps[max(row - 1, 0)].share
        tone = shades.party_color(50 + step.share - start) if round(step.share - start, 1) else MUTED
        marks += [
            Rule(start, step.share, row, row, tone, 3),
            Dot(step.share, row, tone),
            Label(x.end, row, str(fixed(step.share)), INK, "right", 36, bold=row == len(steps) - 1),
        ]
    label, size = max(moves, key=lambda move: abs(move[1]), default=("", 0.0))
    return Figure(
        title=f"The largest step: {label.lower()}, {signed(size)}" if moves else "The forecast is the last result",
        note=f"{SHARE}, after each step.",
        alt="; ".join(f"{step.label}: {fixed(step.share)}%" for step in steps) + ".",
        charts=[
            Plot(NARROW, 26 * len(steps) + 24, x, row_axis([step.label for step in steps]), marks, (0, 38, 24, 142))
        ],
    )


@figure("race-over-time")
def race_over_time(shown: ShownForecast, race: str) -> Figure:
    forecast, actual = shown.forecast, shown.actual_share(race)
    moments = [(moment.as_of, moment.shares[race]) for moment in forecast.timeline if race in moment.shares]
    earliest = need(forecast.as_of, "a date") - timedelta(POLL_DAYS)
    recent = sorted(
        (poll for poll in shown.analysis.polls.get(race, []) if poll.date >= earliest), key=lambda poll: poll.date
    )
    every = len(recent) // POLLS_DRAWN + 1
    polls = recent[::-every]
    days = [*(day for day, _ in moments), *(poll.date for poll in polls)]
    need(days, "polls")
    heaviest = max((poll.weight for poll in polls), default=1)
    marks: list[Mark] = [
        *(Band(day.toordinal(), low, high, BAND) for day, (_, low, high) in moments),
        *(Point(day.toordinal(), share, INK) for day, (share, _, _) in moments),
        *(
            Dot(
                poll.date.toordinal(),
                round(poll.share, 1),
                shades.party_color(poll.share),
                round(12 + 50 * poll.weight / heaviest),
                opacity=0.6,
            )
            for poll in polls
        ),
    ]
    legend = [Key(INK, "Forecast", "line"), Key(BAND, "80% interval")] if moments else []
    legend += [Key(MUTED, "Poll, sized by weight", "dot")] if polls else []
    if actual is not None:
        days.append(shown.election.day)
        marks.append(Dot(shown.election.day.toordinal(), actual, INK, 130, shape="diamond"))
        legend.append(RESULT_KEY._replace(text=_result_word(shown, race)))
    x = date_axis(days)
    y = value_axis([*(mark.y for mark in marks), *(high for _, (_, _, high) in moments)], share_label)
    if y.start < 50 < y.end:
        marks.append(Rule(x.start, x.end, 50, 50, MUTED))
    title = "The polls through the campaign"
    if moments:
        title = (
            f"From {fixed(moments[0][1][0])}% on {short_date(moments[0][0])} to "
            f"{fixed(need(shown.entry(race).share, 'a share'))}%"
        )
    return Figure(
        title=title,
        note=f"{SHARE}." + (f" One poll in {in_words(every)} is shown." if every > 1 else ""),
        alt=f"Chart of {race_name(race)} over time. {title}.",
        charts=[Plot(NARROW, 200, x, y, marks, (8, 20, 24, 38))],
        legend=legend,
    )


def _who_was_asked(poll: WeightedPoll) -> str:
    sample = f"{poll.sample:,} {POPULATION_WORDS[poll.population]}" if poll.sample else "Sample not given"
    return sample + SPONSOR_WORDS[poll.sponsor]


@figure("race-polls")
def race_polls(shown: ShownForecast, race: str) -> Figure:
    polls = need(shown.analysis.polls.get(race), "polls")
    rows = [
        [
            Cell(poll.pollster, note=_who_was_asked(poll)),
            Cell(short_date(poll.date), sort=poll.date.toordinal()),
            fixed(poll.share),
            *(signed(shift) for shift in (poll.house, poll.voters, poll.movement)),
            fixed(poll.adjusted),
            Number(poll.weight, f"{100 * poll.weight:.1f}%"),
        ]
        for poll in polls[:POLLS_LISTED]
    ]
    shifts = [Column(name, optional=True) for name in ("House", "Voters", "Since")]
    rest = polls[POLLS_LISTED:]
    unlisted = (
        f" The other {counted(len(rest), 'poll')} share {percent(sum(p.weight for p in rest))} of the weight."
        if rest
        else ""
    )
    return Figure(
        title=f"{counted(len(polls), 'poll').capitalize()}, averaging "
        f"{fixed(need(shown.entry(race).poll_average, 'polls'))}%",
        note=f"{SHARE}, adjusted for the pollster’s and sponsor’s slant (house), for who was asked (voters) and for "
        f"national movement after the poll (since).{unlisted}",
        table=table(
            [Column("Pollster", False), Column("Date"), Column("Poll"), *shifts, Column("Adjusted"), Column("Weight")],
            rows,
        ),
    )


@figure("race-history")
def race_history(shown: ShownForecast, race: str) -> Figure:
    need(shown.office.one_ticket or None, "a presidential election")
    own, nation = {}, {}
    for year in range(FIRST_YEAR_SHOWN, shown.election.year, 4):
        results = shown.catalogue.counts.results(Election(shown.election.office, year))
        if (share := national_share(results, len(STATES))) is not None:
            nation[year] = round(share, 2)
        if race in results and (share := results[race].share) is not None:
            own[year] = round(share, 2)
    own = need(nation if race == NATION else own, "earlier results")
    nation = {} if race == NATION else {year: share for year, share in nation.items() if year >= min(own)}
    years = range(shown.election.year - 4, min(own) - 1, -12 if len(own) > 5 else -4)
    x = Axis(
        min(own) - 2, max(own) + 2, [(year, str(year)) for year in reversed(years) if year <= max(own)], grid=False
    )
    marks: list[Mark] = [
        Rule(x.start, x.end, 50, 50, MUTED),
        *(Point(year, share, shades.color("band"), "nation", 3) for year, share in nation.items()),
        *(Point(year, share, INK, race, 1.5) for year, share in own.items()),
        *(Dot(year, share, shades.party_color(share), 50, f"{year}: {margin(share)}") for year, share in own.items()),
    ]
    ahead = sum(share > 50 for share in own.values())
    return Figure(
        title=f"Democrats led in {ahead or 'none'} of the {len(own)} elections from {min(own)} to {max(own)}",
        note=f"{SHARE}.",
        alt="; ".join(f"{year}: {fixed(share)}%" for year, share in own.items()) + ".",
        charts=[Plot(NARROW, 200, x, value_axis([50, *own.values(), *nation.values()], share_label), marks)],
        legend=[Key(INK, race_name(race), "line"), Key(shades.color("band"), "Nation", "line")] if nation else [],
    )
