"""Who is on each ballot, and whose incumbent is running. No vote count survives into this table."""

import pandas as pd

from forecast.data.published.congress_results import RACE, candidates
from forecast.data.shapes import calendar, races, read, tidy
from forecast.elections import Election
from forecast.elections.congress import independents, voided
from forecast.elections.places import surname
from forecast.sources.store import Files
from forecast.tables.known import UNNAMED, Known

INCUMBENT_SIGNS = {"DEM": 1, "REP": -1}
NAME_SEPARATOR = "; "


def read_ballots(files: Files) -> pd.DataFrame:
    people = candidates(files).query("side != 'other'").sort_values("name")
    names = people.pivot_table("name", RACE, "side", NAME_SEPARATOR.join, fill_value="").reset_index()
    past = pd.concat([names, pd.DataFrame(voided())]).merge(_incumbents(files), "left", RACE)
    table = pd.concat([past, _house_2026(files), _senate_2026(files)], ignore_index=True)
    independent = [independents(row.office).get((row.year, row.race), "") for row in table.itertuples()]
    table = table.assign(independent=independent, incumbent=table.incumbent.fillna(0))
    table = table.assign(dem=table.dem.mask(table.independent != "", "")).rename(columns={"dem": "dems", "rep": "reps"})
    # The sources do not date the primaries, so a campaign's nominees count as known from its start.
    return tidy("ballots", table.assign(known=calendar(table.year - 2, "certified")))


def known_candidates(ballots: pd.DataFrame) -> Known:
    """From one election's ballots."""
    known = Known()
    for row in ballots.itertuples():
        people = known.candidates[row.race] = {}
        for side, names in (("dem", row.dems), ("ind", row.independent), ("rep", row.reps)):
            for name in filter(None, names.split(NAME_SEPARATOR)):
                if name == UNNAMED:
                    known.unnamed.setdefault(row.race, []).append(side)
                else:
                    people.setdefault(surname(name), side)
    return known


def house_races(states: pd.Series, seats: pd.Series) -> pd.Series:
    """An at-large seat is 0 in some files and 1 in others."""
    return races(states) + "-" + seats.astype(int).clip(lower=1).astype(str)


def _incumbents(files: Files) -> pd.DataFrame:
    house, senate = (read(files[f"{office}-incumbents"], keep_default_na=False) for office in ("house", "senate"))
    special = senate.special.astype(str).str.upper().map({"TRUE": "-S"}).fillna("")
    rows = pd.concat(
        [
            house.assign(office="house", race=house_races(house.state, house.seat_number)),
            senate.assign(office="senate", race=races(senate.state) + special),
        ]
    )
    signs = INCUMBENT_SIGNS | {"IND": 1}  # all of them caucused with the Democrats
    return rows.assign(incumbent=rows.incumbent_running.map(signs))[[*RACE, "incumbent"]].drop_duplicates(RACE)


def _house_2026(files: Files) -> pd.DataFrame:
    """The file names some candidates but not their parties, and not the final nominees."""
    rows = read(files["house-2026"], keep_default_na=False)
    runs = {party: rows[f"contested_{party}"].map({True: UNNAMED, False: ""}) for party in ("dem", "rep")}
    race, incumbent = house_races(rows.state, rows.seat_number), rows.incumbent_running.map(INCUMBENT_SIGNS)
    return pd.DataFrame({"office": "house", "year": 2026, "race": race, "incumbent": incumbent, **runs})


def senate_race_2026(states: pd.Series) -> pd.Series:
    """No state has two races that year."""
    return races(states).map({race[:2]: race for race in Election("senate", 2026).races})


def _senate_2026(files: Files) -> pd.DataFrame:
    """May's guesses, corrected by the names in the autumn's polls."""
    rows, polls = read(files["senate-2026"], keep_default_na=False), read(files["senate-polls-2026"])
    rows = rows.assign(
        race=senate_race_2026(rows.state), name=rows.candidate_fullname.replace({"TBD": UNNAMED, "None": ""})
    )
    polled = polls.assign(race=senate_race_2026(polls.state)).sort_values("end_date").groupby("race").last()
    table = pd.DataFrame({"incumbent": rows.groupby("race").incumbent_running.first().map(INCUMBENT_SIGNS)})

    def person(name: str) -> tuple[str, str]:
        return name[:1], surname(name)

    for label, sign in INCUMBENT_SIGNS.items():
        party = label.lower()
        guessed = rows[rows.candidate_party == label].groupby("race").name.first().reindex(table.index).fillna("")
        table[party] = polled[f"{party}_cand"].reindex(table.index).fillna(guessed)
        replaced = table[party].map(person) != guessed.map(person)
        table.loc[replaced & (table.incumbent == sign), "incumbent"] = 0
    return table.reset_index().assign(office="senate", year=2026)
