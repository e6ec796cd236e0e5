"""Known figures, written in random real layouts with clutter, come back the same or are refused."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

from forecast.elections import Election
from forecast.elections.places import STATES
from forecast.errors import InputError
from forecast.tables.polls.reader import read_polls
from forecast.tables.results.reader import read_results

SENATE, PRESIDENT = Election("senate", 2022), Election("president", 2024)
LABELS = {
    "dem": ["D", "DEM", "Democrat", "Democratic Party", "Prefers Democratic Party", "DFL"],
    "rep": ["R", "REP", "GOP", "Republican", "Republican Party"],
}
SAMPLES = 150


def place(pick, code):
    name = STATES[code].name
    return pick.choice([code, code.lower(), name, name.upper(), f"{name}[a]", f"{STATES[code].fips:02}"])


def write(pick, path, rows):
    """As a spreadsheet or a person might, with columns in any order."""
    order = pick.sample(range(len(rows[0])), len(rows[0]))
    rows = [[row[index] for index in order] for row in rows]
    rows[0] = [pick.choice([str, str.upper, str.title])(heading) for heading in rows[0]]
    if pick.random() < 0.3:
        rows.insert(pick.randrange(2, len(rows) + 1), pick.choice([[], [""] * len(order), rows[0]]))
    if pick.random() < 0.3:
        rows[:0] = [["Général élection"], []]
    text = io.StringIO()
    csv.writer(text, delimiter=pick.choice(",;\t|"), lineterminator=pick.choice(["\n", "\r\n"])).writerows(rows)
    path.write_bytes(text.getvalue().encode(pick.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return path


def split(pick, total):
    first = pick.randrange(1, total)
    return first, total - first


def by_race(pick, truth, number):
    head = pick.choice([["dem", "rep"], ["votes_dem", "votes_gop"], ["Al Adler (D)", "Bo Baker (R)"]])
    yield ["state", *head, "total votes", "dem %", "rep %"]
    for code, (dem, rep) in truth.items():
        yield [place(pick, code), number(dem), number(rep), number(dem + rep + 9), "48.1%", "50.2%"]


def by_county(pick, truth, number):
    yield ["state", "county", "dem", "rep"]
    for code, counts in truth.items():
        for county, parts in zip(("Adams", "Brown"), zip(*(split(pick, n) for n in counts), strict=True), strict=True):
            yield [place(pick, code), county, *map(number, parts)]
        if pick.random() < 0.5:
            yield [code, pick.choice(["Total", "Statewide", "", "Whole"]), *map(number, counts)]


def by_candidate(pick, truth, number):
    yield pick.choice(
        [
            ["year", "state_po", "office", "stage", "candidate", "party_detailed", "candidatevotes"],
            ["cycle", "state_abbrev", "office_name", "stage", "candidate_name", "ballot_party", "votes"],
        ]
    )
    for code, (dem, rep) in truth.items():
        own, fused = split(pick, dem)
        lines = [
            ("Al Adler", pick.choice(LABELS["dem"]), own),
            ("Al Adler", "Working Families", fused),
            ("Bo Baker", pick.choice(LABELS["rep"]), rep),
        ]
        lines += pick.sample(
            [
                ("Turnout", "", 3 * dem),
                ("Blank", "", 7),
                ("Write-in", "", 5),
                ("Cy Cole", "Green", 11),
                ("Headcount", "", 9 * dem),
            ],
            pick.choice([0, 1, 1]),
        )
        rows = [[2022, place(pick, code), "U.S. Senate", "general", name, party, number(n)] for name, party, n in lines]
        noise = pick.choice(
            [(2016, "U.S. Senate", "general"), (2022, "State Senate", "general"), (2022, "U.S. Senate", "primary")]
        )
        rows.append([noise[0], code, *noise[1:], "Al Adler", "D", number(dem)])
        yield from pick.sample(rows, len(rows))


def test_results_come_back_or_are_refused(tmp_path):
    read = 0
    for seed in range(SAMPLES):
        pick = random.Random(seed)
        states = pick.sample([race for race in SENATE.races if race in STATES], 4)
        truth = {code: (pick.randrange(2000, 10**6), pick.randrange(2000, 10**6)) for code in states}
        mark = pick.choice(["", ",", ".", " "])
        rows = list(
            pick.choice([by_race, by_county, by_candidate])(
                pick, truth, lambda n, mark=mark: f"{n:,}".replace(",", mark)
            )
        )
        try:
            results, account = read_results(write(pick, tmp_path / "a.csv", rows), SENATE)
        except InputError as error:
            assert "Headcount" in str(error), seed
            continue
        read += 1
        expected = {code: (dem, rep, "dem" if dem > rep else "rep") for code, (dem, rep) in truth.items()}
        assert {race: (row.dem, row.rep, row.leader) for race, row in results.items()} == expected, seed
        assert account.rows >= len(rows) - 1
    assert read > SAMPLES * 0.7


def listing(pick, polls, day):
    yield [
        "State",
        "Poll source",
        "Date(s) administered",
        "Sample",
        *pick.choice([("Harris (D)", "Trump (R)"), ("Kamala Harris", "Donald Trump")]),
    ]
    for code, name, start, end, sample, dem, rep in polls:
        dates = pick.choice([f"{day(start)} - {day(end)}", f"{start:%B} {start.day} – {end:%B} {end.day}, {end.year}"])
        yield [
            place(pick, code),
            f"{name}[4]",
            dates,
            pick.choice([f"{sample:,} LV", f"{sample} (RV)"]),
            f"{dem}%",
            f"{rep}%",
        ]
    yield [polls[0][0], "RCP Average", day(polls[0][3]), "--", "48.1", "47.2"]


def answers(pick, polls, day):
    yield [
        "poll_id",
        "question_id",
        "state",
        "pollster",
        "start_date",
        "end_date",
        "sample_size",
        "subpopulation",
        "candidate_name",
        "party",
        "pct",
    ]
    for number, (code, name, start, end, sample, dem, rep) in enumerate(polls):
        for question, (part, democrat, share) in enumerate(
            [("", "Kamala Harris", dem), ("d", "Kamala Harris", 5), ("", "Gavin Newsom", 9)]
        ):
            about = [number, f"{number}-{question}", STATES[code].name, name, day(start), day(end), sample, part]
            yield from (
                [*about, *answer]
                for answer in ((democrat, "DEM", share), ("Donald Trump", "REP", rep), ("Undecided", "NONE", 2))
            )


def simple(pick, polls, day):
    yield ["race", "pollster", "start_date", "end_date", "n", "dem", "rep"]
    scale = pick.choice([1, 100])
    for code, name, start, end, sample, dem, rep in polls:
        yield [place(pick, code), name, day(start), day(end), sample, dem / scale, rep / scale]


def test_polls_come_back_or_are_refused(tmp_path):
    read = 0
    for seed in range(SAMPLES):
        pick = random.Random(seed)
        ends = [date(2024, 11, 4) - timedelta(pick.randrange(280)) for _ in range(3)]
        polls = [
            (
                pick.choice(list(STATES)),
                f"Pollster {n}",
                end - timedelta(pick.randrange(9)),
                end,
                pick.randrange(300, 3000),
                pick.randrange(30, 50),
                pick.randrange(30, 50),
            )
            for n, end in enumerate(ends)
        ]
        layout = pick.choice([listing, answers, simple])
        # FiveThirtyEight's files always put the month first.
        spelling = pick.choice(
            ["%Y-%m-%d", "%m/%d/%y", "%m/%d/%Y", "%d %b %Y", "%d.%m.%Y", *["%d/%m/%Y"] * (layout is not answers)]
        )
        rows = list(layout(pick, polls, lambda day, spelling=spelling: day.strftime(spelling)))
        try:
            found, _ = read_polls(write(pick, tmp_path / "a.csv", rows), PRESIDENT)
        except InputError as error:
            assert "month/day or day/month" in str(error), seed
            continue
        read += 1
        fields = ("race", "pollster", "start", "end", "sample", "dem", "rep")
        got = [tuple(round(p[f], 6) if f in ("dem", "rep") else p[f] for f in fields) for p in found]
        assert sorted(got) == sorted(polls), seed
    assert read > SAMPLES * 0.8


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_file_never_crashes_a_reader(tmp_path, seed):
    pick = random.Random(seed)
    junk = ["", "x", "-1", "0", "1", "100", "50%", "D", "Total", "✓", "D+4", "10/20", "runoff", "GA", "US", "1e999"]
    truth = {"GA": (4800, 5200), "OH": (3000, 2000)}
    polls = [("GA", "Acme", date(2024, 10, 20), date(2024, 10, 22), 800, 48, 46)]
    outcomes = set()
    for _ in range(SAMPLES):
        is_poll = pick.random() < 0.5
        layouts, arguments = (
            ([listing, answers, simple], (polls, str))
            if is_poll
            else ([by_race, by_county, by_candidate], (truth, str))
        )
        rows = list(pick.choice(layouts)(pick, *arguments))
        for _ in range(pick.randrange(1, 4)):
            row = pick.choice(rows)
            row[pick.randrange(len(row))] = pick.choice(junk)
        (tmp_path / "a.csv").write_text("\n".join("\t".join(map(str, row)) for row in rows), encoding="utf-8")
        try:
            outcomes.add(
                bool(read_polls(tmp_path / "a.csv", PRESIDENT) if is_poll else read_results(tmp_path / "a.csv", SENATE))
            )
        except InputError as error:
            assert str(error).startswith(str(tmp_path / "a.csv"))
            outcomes.add(False)
    assert outcomes == {True, False}
