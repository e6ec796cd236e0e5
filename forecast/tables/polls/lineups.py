"""Whose side each choice of a question is on, and whether they are the race's real candidates."""

import re
from typing import NamedTuple

from forecast.elections.nominees import PARTIES
from forecast.elections.places import NATION
from forecast.tables.contests import Contest
from forecast.tables.known import Known
from forecast.tables.names import independent_stands_in, nominee_named, tickets_in
from forecast.tables.parties import is_independent, party_of, side_of_label
from forecast.tables.polls.questions import RIVAL, Choice

STRANGER = "stranger"  # a Democrat or Republican who is not on the ballot


class Lineup(NamedTuple):
    """What holds for every question that offers the same choices in a race."""

    sides: list[str | None]  # for each choice
    dems: list[int]  # places among the choices
    reps: list[int]
    is_hypothetical: bool
    field: int  # how many candidates a question about the whole race would offer
    dem_surnames: list[str] | None  # for each of `dems`, if the party has a nominee for president


def lineup_of(contest: Contest, choices: tuple[Choice, ...], about: tuple[str, ...], known: Known) -> Lineup:
    election, race, _ = contest
    sides = [_side(choice, contest, known) for choice in choices]
    if choices and choices[-1].label == RIVAL:
        sides[-1] = {"dem": "rep", "rep": "dem"}.get(sides[0] or "")
    dems, reps = ([place for place, side in enumerate(sides) if side == party] for party in PARTIES)
    # Beside both nominees for president, another Democrat or Republican is running as an independent.
    has_stranger = STRANGER in sides and not (election.rules.one_ticket and dems and reps)
    is_hypothetical = has_stranger or not all(_names_nominees(text, contest, known) for text in about)
    on_ballot = len(known.candidates.get(race, ())) + len(known.unnamed.get(race, ()))
    field = max(2, on_ballot) if race != NATION and any(choice.name for choice in choices) else 2
    surnames = None
    if tickets_in(election, "dem"):
        surnames = [_dem_surname(contest, (choices[place].name, *about)) for place in dems]
    return Lineup(sides, dems, reps, is_hypothetical, field, surnames)


def _side(choice: Choice, contest: Contest, known: Known) -> str | None:
    """Where the nominees are known, a name decides. Otherwise its party's label does."""
    (election, race, _), (name, label) = contest, choice
    if not election.rules.one_ticket and name and (listed := known.side_of(race, name)):
        return "dem" if listed == "ind" else listed  # an independent in a Democrat's place is polled on that side
    if nominee := nominee_named(election, name):
        return nominee.party
    labelled = side_of_label(label)
    if labelled in PARTIES and name and _has_nominee(contest, labelled, known):
        return STRANGER
    is_unlisted = name and race in known.candidates
    if is_independent(label) and not is_unlisted and independent_stands_in(election, race):
        return "dem"
    return labelled


def _has_nominee(contest: Contest, party: str, known: Known) -> bool:
    if contest.election.rules.one_ticket:
        return bool(tickets_in(contest.election, party))
    return contest.race in known.candidates and party not in known.unnamed.get(contest.race, ())


def _names_nominees(text: str, contest: Contest, known: Known) -> bool:
    if not all(_has_nominee(contest, party, known) for party in PARTIES):
        return True
    listed = [
        bool(nominee_named(contest.election, name) or known.side_of(contest.race, name) or party_of(name))
        for name in re.split(r"(?i) (?:vs?\.?|versus) |/", text)
    ]
    return all(listed[:2]) or sum(listed) > 1  # a third name may be a minor candidate's


def _dem_surname(contest: Contest, texts: tuple[str, ...]) -> str:
    named = (nominee_named(contest.election, part) for text in texts for part in re.split(" vs?.? ", text))
    return next((nominee.surname for nominee in named if nominee and nominee.party == "dem"), "")
