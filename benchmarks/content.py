"""Made-up posts, charts, polls and results, the same for every generator and in every run."""

import random
from datetime import date, timedelta
from pathlib import Path

from forecast.elections import Election

WORDS = (
    "the a of in and to poll state vote margin model error swing turnout county district forecast result share lead "
    "count early late rural urban voters shift trend prior sample weight house senate national close safe wide missed "
    "expected moved narrowed held because although before after across against"
)
ALTAIR = (
    'alt.Chart(data).mark_point().encode(x="predicted:Q", y="actual:Q", color="region:N", '
    'tooltip=["place:N"]).properties(height={height})'
)
FEED_OFFICES = {"president": "U.S. President", "senate": "U.S. Senate", "house": "U.S. House", "governor": "Governor"}


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def front_matter(number: int) -> str:
    return f"---\ntitle: Post number {number}\ndate: {date(2020, 1, 1) + timedelta(number)}\n---\n\n"


def prose(number: int) -> str:
    """About 550 words under three headings, with emphasis, links, a list, a quotation and a table."""
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS.split(), k=count))

    def paragraph() -> str:
        link = f"[{words(2)}](https://example.org/{chance.randrange(999)})"
        return f"{words(20).capitalize()} *{words(2)}* {words(15)}. {words(18).capitalize()} {link} **{words(2)}**."

    rows = "".join(f"| {words(1)} | {chance.uniform(30, 70):.1f} | {chance.uniform(30, 70):.1f} |\n" for _ in range(6))
    extras = (
        "".join(f"- {words(8)}\n" for _ in range(4)),
        f"> {words(25)}\n",
        f"| Place | Predicted | Actual |\n|---|---|---|\n{rows}",
    )
    sections = (f"## {words(3).capitalize()}\n\n{paragraph()}\n\n{extra}\n{paragraph()}\n" for extra in extras)
    return f"{paragraph()}\n\n" + "\n".join(sections) + f"\n{paragraph()}\n"


def chart_data(number: int) -> str:
    chance = random.Random(number)
    shares = [chance.uniform(30, 70) for _ in range(51)]
    rows = (f"Place {n},Region {n % 4},{x:.1f},{chance.gauss(x, 3):.1f}\n" for n, x in enumerate(shares))
    return "place,region,predicted,actual\n" + "".join(rows)


def results(election: Election, reporting: int) -> str:
    """A count of every race. At 100 percent each has a winner, so the count is final."""
    chance, lines = random.Random(reporting), ["race,dem,rep,reporting,winner"]
    for race in election.races:
        dem, rep = (chance.randrange(1_000, 2_000) * reporting for _ in range(2))
        lines.append(f"{race},{dem + 1},{rep},{reporting},{('dem' if dem >= rep else 'rep') * (reporting == 100)}")
    return "\n".join(lines) + "\n"


def polls(election: Election, count: int) -> str:
    chance, lines = random.Random(count), ["race,pollster,end_date,sample_size,dem,rep"]
    places = [*election.races, "US"]
    for number in range(count):
        end, dem = election.eve - timedelta(chance.randrange(250)), chance.uniform(40, 52)
        pollster = f"Pollster {chance.randrange(300)}"
        lines.append(f"{chance.choice(places)},{pollster},{end},{400 + number % 2003},{dem:.2f},{94 - dem:.2f}")
    return "\n".join(lines) + "\n"


def feed(election: Election, count: int, last: date, days: int = 250) -> str:
    """Polls as the feeds lay them out, with a row for each answer. The House has the generic ballot."""
    chance, states = random.Random(count), [race for race in election.races if len(race) == 2] or ["US"]
    lines = [
        "poll_id,question_id,pollster,state,start_date,end_date,sample_size,population,cycle,office_type,stage,"
        "party,candidate_name,pct"
    ]
    for number in range(count):
        end, dem, name = last - timedelta(chance.randrange(days)), chance.uniform(40, 52), f"{days}{number:06}"
        poll = f"{name},{name},Pollster {chance.randrange(300)},{chance.choice(states)},{end - timedelta(2)},{end}"
        poll += f",{400 + number % 2003},lv,{election.year},{FEED_OFFICES[election.office]},general"
        lines += [f"{poll},DEM,Al Example,{dem:.1f}", f"{poll},REP,Bo Sample,{94 - dem:.1f}"]
    return "\n".join(lines) + "\n"


def draws(election: Election, count: int) -> str:
    chance = random.Random(count)
    centres, lines = [chance.uniform(35, 65) for _ in election.races], [",".join(election.races)]
    for _ in range(count):
        swing = chance.gauss(0, 2)
        lines.append(",".join(f"{chance.gauss(centre + swing, 2):.2f}" for centre in centres))
    return "\n".join(lines) + "\n"
