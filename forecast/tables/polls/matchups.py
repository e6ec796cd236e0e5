"""Whether a poll's question sets a race's real candidates against each other, and each side's figure if so."""

import re
from typing import NamedTuple

from forecast.elections import Election
from forecast.elections.congress import caucusing, independents
from forecast.elections.nominees import PARTIES, tickets
from forecast.elections.places import NATION, plain
from forecast.tables.known import Known
from forecast.tables.parties import INDEPENDENT, nominee_named, party_of, resembles_major, side_of_label
from forecast.tables.polls.questions import RIVAL, Answer, Question, set_aside

NOT_NOMINEES = "of a match-up other than the nominees'"
ONE_SIDED = "without both a Democrat and a Republican"
STRANGER = "stranger"  # a Democrat or Republican who is not on the ballot


class Matchup(NamedTuple):
    dem: float
    rep: float
    candidate: str = ""  # for president, the Democrat's surname, since a party can change its nominee


def matchups(question: Question, known: Known) -> list[Matchup]:
    """None, with the question set aside; or one; or one for each of the party's successive nominees."""
    election, race, _ = question.contest
    sides = [_side(answer, election, race, known) for answer in question.answers]
    if question.answers and question.answers[-1].label == RIVAL:
        sides[-1] = {"dem": "rep", "rep": "dem"}.get(sides[0] or "")
    _require_understood(question, sides)
    dems, reps = (
        [answer for answer, side in zip(question.answers, sides, strict=True) if side == party] for party in PARTIES
    )
    strangers = STRANGER in sides and (election.is_congress or not (dems and reps))
    if strangers or not all(_is_nominee(name, election, race, known) for name in question.about):
        return _without(question, NOT_NOMINEES)
    if not (dems and reps):
        is_gap = len(question.rows) == 1 and not (election.is_congress and len(sides) > 1)
        return _without(question, ONE_SIDED, "the poll has no figure for one side, and is left out." * is_gap)
    if not election.is_congress and tickets(election.year, "dem"):
        _require_each_once(question, dems, reps)
        found = [Matchup(dem.percent, reps[0].percent, _surname(election, dem.name, question)) for dem in dems]
    elif _is_whole_field(question, len(dems) + len(reps), race, known):
        found = [Matchup(sum(dem.percent for dem in dems), sum(rep.percent for rep in reps))]
    else:
        return _without(question, "of a part of a crowded field")
    return found if all(_is_possible(question, each) for each in found) else []


def _without(question: Question, rule: str, warning: str = "") -> list[Matchup]:
    set_aside(question, rule, warning)
    return []


def _side(answer: Answer, election: Election, race: str, known: Known) -> str | None:
    """Where the nominees are known, a name decides. Otherwise its party's label does."""
    labelled = side_of_label(answer.label)
    if election.is_congress and answer.name and (listed := known.side_of(race, answer.name)):
        return "dem" if listed == "ind" else listed  # an independent in a Democrat's place is polled on that side
    if nominee := nominee_named(election, answer.name):
        return nominee[0]
    if labelled in PARTIES and answer.name and _has_nominee(election, race, labelled, known):
        return STRANGER
    stands_in = (
        election.office == "senate"
        and (election.year, race) in caucusing(election.office) | independents(election.office).keys()
    )
    if stands_in and not (answer.name and race in known.candidates) and re.fullmatch(INDEPENDENT, plain(answer.label)):
        return "dem"
    return labelled


def _has_nominee(election: Election, race: str, party: str, known: Known) -> bool:
    if not election.is_congress:
        return bool(tickets(election.year, party))
    return race in known.candidates and party not in known.unnamed.get(race, ())


def _is_nominee(text: str, election: Election, race: str, known: Known) -> bool:
    names = re.split(r"(?i) (?:vs?\.?|versus) |/", text)
    if not all(_has_nominee(election, race, party, known) for party in PARTIES):
        return True
    listed = [bool(nominee_named(election, name) or known.side_of(race, name) or party_of(name)) for name in names]
    return all(listed[:2]) or sum(listed) > 1  # a third name may be a minor candidate's


def _surname(election: Election, name: str, question: Question) -> str:
    named = (nominee_named(election, part) for text in (name, *question.about) for part in re.split(" vs?.? ", text))
    return next((nominee[1] for nominee in named if nominee and nominee[0] == "dem"), "")


def _require_understood(question: Question, sides: list[str | None]) -> None:
    election = question.contest.election
    for answer, side, row in zip(question.answers, sides, question.rows * len(sides), strict=False):
        if side is None and resembles_major(answer.label) and not set(PARTIES) <= set(sides):
            row.fail(f"'{answer.label[:60]}' is not a party that Hindsight knows. Write dem, rep or independent.")
    is_unlabelled = not any(answer.label for answer in question.answers) and not any(sides)
    if is_unlabelled and question.answers and (election.is_congress or not tickets(election.year, "dem")):
        names = " and ".join(f"'{answer.name[:40]}'" for answer in question.answers[:2])
        question.rows[0].fail(f"nothing gives the parties of {names}. Add a `party` column, or (D) and (R) after them.")


def _require_each_once(question: Question, dems: list[Answer], reps: list[Answer]) -> None:
    if reps[1:] or len({plain(dem.name) for dem in dems}) < len(dems):
        question.rows[-1].fail("this poll lists a candidate twice. Add a question_id column to pair the candidates.")


def _is_whole_field(question: Question, asked: int, race: str, known: Known) -> bool:
    """In a crowded field, a question about two of the candidates says little of their parties' totals."""
    named = len(known.candidates.get(race, ())) + len(known.unnamed.get(race, ()))
    field = max(2, named) if any(answer.name for answer in question.answers) and race != NATION else 2
    if asked > field == 2 and question.rows[1:] and not question.rows[0]["question_id"]:
        question.rows[-1].fail("this poll lists a party twice. Add a question_id column to pair the candidates.")
    is_party_totals = len(question.rows) == 1 and not any(answer.name for answer in question.answers)
    return asked == field or (asked > 2 and (field > 2 or is_party_totals))


def _is_possible(question: Question, matchup: Matchup) -> bool:
    if matchup.dem > 0 and matchup.rep > 0 and matchup.dem + matchup.rep <= 101:
        return True
    problem = "dem and rep must both be above zero and add up to 100 or less."
    if not question.rows[0]["poll_id"]:
        question.rows[0].fail(f"{problem} Give each as a percent.")
    set_aside(question, "with impossible figures", f"{problem} The poll is left out.")
    return False
