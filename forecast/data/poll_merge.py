"""Join files of polls, so that no poll counts twice."""

import pandas as pd

from forecast.data.shapes import two_party
from forecast.elections.places import plain

# The files date one poll differently, and round its shares or pick another of its questions.
SAME_FIGURES_DAYS = 7
SAME_POLLSTER_DAYS = 3
SAME_SHARE_POINTS = 1


def merge_final_polls(season: pd.DataFrame, final: pd.DataFrame) -> pd.DataFrame:
    """Every season poll, under the final file's name for its pollster, plus the final polls that they lack."""
    pairs = season.reset_index(names="row").merge(
        final.reset_index(names="row"), on=["year", "race"], suffixes=("", "_final")
    )
    pairs["gap"] = (pairs.date - pairs.date_final).dt.days.abs()
    pairs["points_apart"] = (two_party(pairs.dem, pairs.rep) - two_party(pairs.dem_final, pairs.rep_final)).abs()
    same_figures = (
        (pairs.gap <= SAME_FIGURES_DAYS)
        & (pairs["sample"] == pairs.sample_final)
        & (pairs.points_apart <= SAME_SHARE_POINTS)
    )
    season = season.assign(pollster=_final_names(season, final, pairs[same_figures & (pairs.poll_id == "")]))
    same_pollster = pairs.row.map(season.pollster) == pairs.pollster_final
    telling_sample = pairs["sample"] % 50 != 0  # many pollsters ask exactly 500 or 600
    alike = (same_figures & (same_pollster | telling_sample)) | (same_pollster & (pairs.gap <= SAME_POLLSTER_DAYS))
    same_poll = (pairs.poll_id == pairs.poll_id_final) | ((pairs.poll_id == "") & alike)
    repeats = pairs[same_poll]
    # The 2012 file dates some polls on election day that the other shows to be earlier.
    earlier = repeats[repeats.year == 2012].groupby("row").known_final.min()
    season["known"] = pd.concat([season.known, earlier], axis=1).min(axis=1)
    season["date"] = season.date.clip(upper=season.known)
    # A poll keeps the ids of those that it stands for, so that an author's copy of any of them is recognised.
    season["poll_id"] = repeats.groupby("row").poll_id_final.agg(" ".join).reindex(season.index).fillna(season.poll_id)
    polls = pd.concat([season, final.drop(repeats.row_final.unique())], ignore_index=True)
    # The final file lists a few polls twice, under two ids.
    figures = ["year", "race", "pollster", "date", "sample", "candidate", "dem", "rep"]
    return polls.sort_values("known", kind="stable")[lambda rows: ~rows.duplicated(figures) | (rows.candidate != "")]


def copies_of_published(added: pd.DataFrame, published: pd.DataFrame) -> pd.Index:
    """An author's polls that a source has too: by id, by pollster and day, or figure for figure."""
    mine, theirs = (
        polls.assign(key=polls.pollster.map(plain), dem=polls.dem.round(6), rep=polls.rep.round(6))
        for polls in (added.reset_index(names="row"), published)
    )

    def pairs(*same: str) -> pd.DataFrame:
        found = mine.merge(theirs, on=["year", "race", *same], suffixes=("", "_source"))
        found = found.assign(gap=(found.date - found.date_source).dt.days.abs())
        one_match_up = (
            (found.candidate == found.candidate_source) | (found.candidate == "") | (found.candidate_source == "")
        )
        return found[one_match_up & (found.gap <= SAME_FIGURES_DAYS)]

    alike = pairs("sample")
    exact = (alike.dem == alike.dem_source) & (alike.rep == alike.rep_source)
    apart = (two_party(alike.dem, alike.rep) - two_party(alike.dem_source, alike.rep_source)).abs()
    one_firm = alike.key.str.split().str[0] == alike.key_source.str.split().str[0]
    is_telling = one_firm | (alike["sample"] % 50 > 0) | (exact & (alike.gap == 0))
    alike = alike[is_telling & (exact | ((apart <= SAME_SHARE_POINTS) & (alike.gap <= 1)))]
    same_day = mine.merge(theirs[["year", "race", "key", "date"]].drop_duplicates())
    theirs = theirs[theirs.poll_id != ""].assign(poll_id=lambda polls: polls.poll_id.str.split()).explode("poll_id")
    return pd.Index(pd.concat([alike.row, same_day.row, pairs("poll_id").row]).unique())


def _final_names(season: pd.DataFrame, final: pd.DataFrame, twins: pd.DataFrame) -> pd.Series:
    """By id where a file has one; else by the name under which most of a pollster's polls recur, figure for figure."""
    by_id = season.pollster_id.map(final.groupby("pollster_id").pollster.first())
    closest = twins.assign(off=twins.points_apart + twins.gap / 4)
    closest = closest.sort_values("off", kind="stable").drop_duplicates("row").drop_duplicates("row_final")
    votes = closest.groupby(["pollster", "pollster_final"]).size().sort_values(ascending=False, kind="stable")
    by_twins = votes.reset_index().drop_duplicates("pollster").set_index("pollster").pollster_final
    return by_id.fillna(season.pollster.map(by_twins).where(season.poll_id == "")).fillna(season.pollster)
