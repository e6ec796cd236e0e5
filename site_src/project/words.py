"""Numbers and lists as a reader should see them. Each stays a number or a list for comparisons."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Any

from forecast.elections import Election
from forecast.elections.places import race_name
from site_src.project.model_names import model_credit, model_title

if TYPE_CHECKING:
    from forecast.records.results import RaceResult
    from forecast.scoring import Scorecard

MONTHS = "January February March April May June July August September October November December"
NUMBER_WORDS = "no one two three four five six seven eight nine"


class Number(float):
    """A float that prints rounded."""

    text: str

    def __new__(cls, value: float, text: str) -> Number:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


def fixed(value: float, places: int = 1) -> Number:
    text = f"{round(value, places) + 0.0:,.{places}f}"
    return Number(value, text.replace("-", "−"))


def signed(value: float, places: int = 1) -> Number:
    return Number(value, f"{'+' if round(value, places) > 0 else ''}{fixed(value, places)}")


def percent(fraction: float) -> Number:
    """For what happened. For what might happen, use `odds`."""
    return Number(fraction, f"{100 * fraction:.0f}%")


def odds(chance: float) -> Number:
    """Never 0% or 100%: no open race is certain."""
    return Number(chance, ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else str(percent(chance)))


def margin(share: float) -> Number:
    """The Democrat's lead in points of the two-party vote, printed as D+2.4 or R+0.3."""
    lead = 2 * share - 100
    size = f"{abs(lead):.{1 if abs(lead) >= 0.05 else 2}f}"
    return Number(lead, f"{'D' if lead > 0 else 'R'}+{size}" if float(size) else "Even")


def in_words(count: int) -> str:
    return NUMBER_WORDS.split()[int(count)] if count in range(10) else f"{count:,.0f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{in_words(count)} {noun if count == 1 else plural or noun + 's'}"


def numbered(count: int, plural: str) -> str:
    """In digits, for a tip or beside other figures: "1 seat", "3 seats"."""
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def some_of(part: int, whole: int, plural: str) -> str:
    """Such as "3 of 9 races", "all 9 races", "neither race" or "the only race"."""
    singular = plural.removesuffix("s")
    if whole == 1:
        return f"the only {singular}" if part else f"0 of 1 {singular}"
    if whole == 2 and part != 1:
        return f"both {plural}" if part else f"neither {singular}"
    return f"{'all' if part == whole else f'{part:,} of' if part else 'none of the'} {whole:,} {plural}"


def listed(items: Iterable[object], empty: str = "none") -> str:
    *first, last = [str(item) for item in items] or [empty]
    return f"{', '.join(first)} and {last}" if first else last


def sentence(text: object) -> str:
    return str(text)[:1].upper() + str(text)[1:]


def possessive(name: object) -> str:
    return f"{name}’" if str(name).endswith(("crats", "cans")) else f"{name}’s"


def election_title(election: Election) -> str:
    return election.rules.words.title.format(year=election.year)


def long_date(day: date) -> str:
    return f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}"  # strftime would follow the machine's locale


def short_date(day: date) -> str:
    return f"{day.day} {MONTHS.split()[day.month - 1][:3]}"


class Race(str):
    """A race id that prints as its name: equal to "GA", and shown as Georgia."""

    __slots__ = ()

    @property
    def id(self) -> str:
        return "".join(self)

    def __str__(self) -> str:
        return "the District of Columbia" if self == "DC" else race_name(self.id)


class Races(list[Race]):
    """A list of races that prints as prose, also when sliced."""

    def __init__(self, races: Iterable[str] = ()) -> None:
        super().__init__(Race("".join(race)) for race in races)

    def __getitem__(self, index: Any) -> Any:
        return Races(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def __str__(self) -> str:
        return listed(self)


def count_status(result: RaceResult) -> str:
    """Empty for a final result. A race is said to be counting only where its figures show that it is."""
    if not result.provisional:
        return ""
    if not result.has_count:
        return "called, with no count yet"
    if result.reporting == 100:
        return "counted, not called"
    status = [f"{int(result.reporting)}% counted"] if result.reporting is not None else []
    return ", ".join(status + ["not called"] * (result.winner is None))


def races_by_status(card: Scorecard) -> dict[str, Races]:
    """The races that keep a scorecard provisional, under the reason."""
    partial = [race for race in card.counting if card.results[race].reporting is not None]
    groups = {
        "still counting": partial,
        "not called, and not known to be fully counted": [race for race in card.counting if race not in partial],
        "counted, but not called": card.uncalled,
        "called, with no count yet": card.uncounted,
    }
    return {status: Races(races) for status, races in groups.items() if races}


FILTERS = {
    function.__name__: function
    for function in (
        fixed,
        signed,
        percent,
        odds,
        margin,
        in_words,
        counted,
        listed,
        sentence,
        possessive,
        long_date,
        race_name,
        some_of,
        model_title,
        model_credit,
    )
}
