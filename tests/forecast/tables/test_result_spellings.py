"""Results files as people really have them. All figures here are made up."""

import random
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from forecast.elections import president
from forecast.elections.places import STATES
from forecast.errors import InputError
from forecast.records.results import RaceResult
from forecast.tables.results.reader import read_results

SHARES = {"ME-2": 45.0, "NY": 60.0, "PA": 48.0}
SPELLINGS = {
    "plain": "race,dem,rep\nPA,4800,5200\nNY,6000,4000\nME-2,450,550\n",
    "names and nominees": "State,Kamala Harris (D),Trump\npennsylvania,4800,5200\nNEW YORK,6000,4000\nMaine "
    "CD-2,450,550",
    "fips": "FIPS,District,votes_dem,votes_gop\n42,,4800,5200\n36.0,0,6000,4000\n23,02,450,550\n",
    "separators": 'state,Democratic,Republican\nPA,"4,800","5,200"\nNY,6 000,4 000\nM2,450.0,550.0\n',
    "european": "sep=;\nRace;Dem;Rep\nPA;4.800;5.200\nNY;6.000;4.000\nME-02;450;550\n",
    "decimal commas": "race;dem %;rep %\nPA;45,6;49,4\nNY;57,0;38,0\nME2;42,75;52,25\n",
    "percent signs": "race\tD\tR\nPA\t48%\t52%\nNY\t60%\t40%\nMaine's 2nd district\t45%\t55%\n",
    "fractions": "race,dem,rep\nPA,0.48,0.52\nNY,0.6,0.4\nME-D2,.45,.55\n",
    "one share": "race,dem_share\nPA,48\nNY,60\nME 2,45\n",
    "votes beside percents": "race,dem pct,rep pct,dem votes,rep "
    "votes\nPA,1,2,4800,5200\nNY,1,2,6000,4000\nME-2,1,2,450,550\n",
    "titles and totals": "Results, "
    "final\n\n,,\nrace,dem,rep\nPA,4800,5200\n\nrace,dem,rep\nNY*,6000,4000\nME-2,450,550\nPR,1,2\n"
    "Total,10800,9200\nSource: the states,,\n",
    "unreported": "race,dem,rep\nPA,4800,5200\nNY,6000,4000\nME-2,450,550\nOH,,\nTX,0,0\nFL,NA,NA\n",
    "by party": "state,party,votes\nPA,DEM,4800\nPA,REP,5200\nPA,LIB,7\nPA,Total,10007\nNY,Democrat,6000\nNY,GOP,4000\nME-2,D,450\nME-2,R,550\n",
    "fusion": "year,state_po,candidate,party,candidatevotes,totalvotes\n2020,PA,X,DEM,1,2\n"
    '2024,PA,"HARRIS, KAMALA",DEMOCRAT,4800,1\n2024,PA,"TRUMP, DONALD J.",REPUBLICAN,5200,1\n2024,PA,,DEMOCRAT,77,1\n'
    "2024,NY,Harris,DEM,5300,1\n2024,NY,Harris,Working "
    "Families,700,1\n2024,NY,Trump,REP,3800,1\n2024,NY,Trump,CON,200,1\n"
    "2024,ME-2,Harris,,450,1\n2024,ME-2,Trump,,550,1\n",
    "parts and totals": "race,county,dem,rep\nPA,Adams,1800,200\nPA,Berks,3000,5000\nPA,Total,4800,5200\nNY,,6000,4000\nME-2,Total,450,550\n",
}


def read(tmp_path, content, year=2024):
    path = tmp_path / "results.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_results(path, president(year))[0]


def shares(results):
    return {race: row.share for race, row in results.items()}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_shares(tmp_path, spelling):
    assert shares(read(tmp_path, SPELLINGS[spelling])) == pytest.approx(SHARES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    text = "Résultats – 2024\n" + SPELLINGS["plain"]
    assert shares(read(tmp_path, text.replace("\n", newline).encode(encoding))) == SHARES


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (
        ["Count"],
        ["State", "Dem", "Rep", "Reporting", "As of"],
        ["PA", 4800, 5200.0, 0.95, datetime(2024, 11, 6, 3)],
    ):
        sheet.append(row)
    sheet["D3"].number_format = "0%"
    book.save(tmp_path / "results.xlsx")
    assert read_results(tmp_path / "results.xlsx", president(2024))[0] == {
        "PA": RaceResult(48, None, 4800, 5200, 95, date(2024, 11, 6))
    }


def test_fusion_decides_a_race_between_unknown_nominees(tmp_path):
    text = (
        "race,candidate,party,votes,winner\nNY,A,Democratic,450,TRUE\nNY,A,Working "
        "Families,70,\nNY,B,Republican,480,FALSE\n"
    )
    assert read(tmp_path, text, 2028) == {"NY": RaceResult(52, "dem", 520, 480)}


@pytest.mark.parametrize(
    "day",
    [
        "2024-11-06",
        "11/6/2024",
        "6/11/24",
        "06.11.2024",
        "6 Nov 2024",
        "November 6, 2024",
        "45602",
        "2024-11-06T23:00-05:00",
    ],
)
def test_date_spellings(tmp_path, day):
    assert read(tmp_path, f'race,dem,rep,as_of\nPA,4800,5200,"{day}"\n')["PA"].as_of == date(2024, 11, 6)


@pytest.mark.parametrize("seed", range(20))
def test_random_counts_survive_random_spellings(tmp_path, seed):
    pick = random.Random(seed)
    votes = {code: (pick.randrange(200, 10**7), pick.randrange(200, 10**7)) for code in pick.sample(list(STATES), 8)}
    separator, thousands = pick.choice(",;\t|"), pick.choice(["", ",", ".", " ", "'", "\u00a0"])
    rows = [["State", pick.choice(["DEM", "Democrat", "Harris"]), pick.choice(["rep", "GOP", "Trump votes"])]]
    for code, counts in votes.items():
        place = pick.choice([code, code.lower(), STATES[code].name.upper(), f"{STATES[code].fips:02}"])
        rows.append([place, *(f"{count:,}".replace(",", thousands) for count in counts)])
    results = read(tmp_path, "\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows))
    assert {race: (row.dem, row.rep) for race, row in results.items()} == votes


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("race,dem,rep\nPA,480,520\nPensylvania,480,520\n", 3, "Did you mean 'Pennsylvania'"),
        ("race,dem,rep\nPA-7,480,520\n", 2, "not a race in president-2024"),
        ("race,dem,rep\nPA,480,520\n\nPennsylvania,481,520\n", 4, "given twice, here and on line 2"),
        ("race,party,votes\nPA,D,480\nPA,R,520\nPA,DEM,481\n", 4, "given twice"),
        ("race,dem,rep\nPA,-480,520\n", 2, "is negative"),
        ("race,dem,rep\nPA,-4%,52%\n", 2, "out of range"),
        ("race,dem,democrat,rep\nPA,480,490,520\n", 2, "'dem' and 'democrat' mean the same thing"),
        ("race,blue,red\nPA,480,520\n", 1, "its headings are race, blue, red"),
        ("race,dem,rep\nPA,4,800,5,200\n", 2, "Put quotes around"),
        ("race,dem,rep\nPA,lots,520\n", 2, "'lots' in column 'dem'"),
        ("race,dem,rep\nPA,3.42E+06,3543308\n", 2, "Write every digit"),
        ("race,dem,rep\nPA,4800,\n", 2, "no figure for the Republican"),
        ("race,dem,rep\nPA,48,52\nOH,44,56\nNY,6000,4000\n", 4, "out of range"),
        ("race,dem,rep,winner\nPA,480,520,Nobody\n", 2, "does not say who won"),
        ("race,dem,rep,reporting\nPA,480,520,0.95\n", 2, "fraction or a percent"),
        ("race,dem,rep,as_of\nPA,480,520,11/12/2024\n", 2, "month/day or day/month"),
        ("race,dem,rep,as_of\nPA,480,520,Tuesday\n", 2, "is not a date"),
        ("race,precinct,dem,rep\nPA,1,600,10\nPA,2,400,10\nPA,Total,1200,20\n", 4, "not the sum of its parts"),
        ('race,dem,rep\nPA,480,"520\nOH,440,560\nNY,600,400\n', 2, "quote"),
    ],
)
def test_a_mistake_names_its_file_line_and_fix(tmp_path, text, line, message):
    with pytest.raises(InputError, match=f"results.csv, line {line}: .*{message}"):
        read(tmp_path, text)


def test_a_damaged_workbook_is_named(tmp_path):
    (tmp_path / "results.xlsx").write_text("race,dem,rep")
    with pytest.raises(InputError, match="not a readable workbook"):
        read_results(tmp_path / "results.xlsx", president(2024))
