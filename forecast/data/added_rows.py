"""Lay the author's additions over a published table."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from forecast.data.additions import Additions
from forecast.data.poll_merge import copies_of_published
from forecast.data.published.economy import released
from forecast.data.published.polls import from_questions
from forecast.data.shapes import SHAPES, results_in, tidy
from forecast.elections import Election
from forecast.elections.offices import OFFICES
from forecast.records.results import Results, combine
from forecast.sources.series import FRED_SERIES


def with_added_rows(name: str, published: pd.DataFrame, additions: Additions) -> pd.DataFrame:
    if any(name == office.polls_table for office in OFFICES.values()):
        return _with_polls(name, published, additions.polls)
    if any(name == office.results_table for office in OFFICES.values()):
        return _with_results(name, published, additions.results)
    if name == "approval":
        return _override(name, published, tidy(name, additions.approval), ("pollster", "date"))
    if name == "own":
        return _override(name, published, tidy(name, additions.own))
    if name == "economy":
        for code, values in additions.series.items():
            added = released(pd.DataFrame(values, columns=["date", "value"]), FRED_SERIES[code])
            published = _override(name, published, tidy(name, added))
    return published


def _with_polls(name: str, published: pd.DataFrame, polls: list[dict[str, Any]]) -> pd.DataFrame:
    """An author's copy of a poll that a source already has counts once, under the source's date."""
    questions = [poll for poll in polls if OFFICES[poll["office"]].polls_table == name]
    if not questions:
        return published
    added = from_questions(questions, name)
    copies = copies_of_published(added, published)
    return tidy(name, pd.concat([published, added.drop(copies)], ignore_index=True))


def _with_results(name: str, published: pd.DataFrame, results: dict[Election, Results]) -> pd.DataFrame:
    rows = [
        row
        for election, supplied in results.items()
        if election.rules.results_table == name
        for row in _finished_counts(election, results_in(published, election), supplied)
    ]
    added = tidy(name, rows)
    if "winner_key" in published:  # an author's file names no winner, so the source's stands if its party still won
        winners = published[[*SHAPES[name].key, "winner", "winner_key"]]
        added = added.drop(columns="winner_key").merge(winners, "left").fillna({"winner_key": ""})
    return _override(name, published, added)


def _finished_counts(election: Election, final: Results, supplied: Results) -> Iterator[dict[str, Any]]:
    for race, row in combine(final, supplied).items():
        if race in supplied and not row.provisional and row.share is not None:
            votes = row.votes or (final[race].votes if race in final else None)
            yield {
                "office": election.office,
                "year": election.year,
                "race": race,
                "dem": votes * row.share / 100 if votes else None,
                "rep": votes * (100 - row.share) / 100 if votes else None,
                "share": row.share,
                "total": row.total or (final[race].total if race in final else None),
                "winner": row.winner,
                "known": election.certified,
            }


def _override(name: str, published: pd.DataFrame, added: pd.DataFrame, key: tuple[str, ...] = ()) -> pd.DataFrame:
    """An added row replaces a published one with the same `key`, which is by default the table's own."""
    if added.empty:
        return published
    columns = list(key or SHAPES[name].key)
    replaced = pd.MultiIndex.from_frame(published[columns]).isin(pd.MultiIndex.from_frame(added[columns]))
    return tidy(name, pd.concat([published[~replaced], added], ignore_index=True))
