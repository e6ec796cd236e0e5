"""A results file is understood or refused. All figures here are made up."""

from datetime import date

import pytest
from openpyxl import Workbook

from forecast.elections import Election
from forecast.errors import InputError
from forecast.records.results import RaceResult, combine
from forecast.tables.known import Known
from forecast.tables.results.reader import read_results

NOTHING = Known()
OHIO = Known(
    candidates={"OH": {"adler": "dem", "baker": "rep"}},
    final={"OH": RaceResult(48, "rep", 480_000, 520_000, total=1_020_000)},
    state_votes={"OH": 1_200_000, "IA": 300_000},
)
LONG = "race,candidate,party,votes\n"


@pytest.fixture
def read(tmp_path):
    def read(text, election="senate-2022", known=NOTHING, race=None):
        (tmp_path / "file.csv").write_text(text, encoding="utf-8")
        results, read.account = read_results(tmp_path / "file.csv", Election.parse(election), known, race)
        return {race: row for race, row in combine(known.final, results).items() if race in results}

    return read


def votes(result):
    return result.dem, result.rep


@pytest.mark.parametrize(
    ("dem", "rep"),
    [
        ("Democratic-Farmer-Labor Party", "Republican Party"),
        ("(Prefers Democratic Party)", "Prefers GOP Party"),
        ("Democratic-NPL", "Republican Party of Ohio"),
        ("DEM/WFP", "Republican; Conservative"),
        ("Party Preference: Democratic", "\\REPUBLICAN LIBERTARIAN\\"),
    ],
)
def test_party_labels(read, dem, rep):
    assert votes(read(f"{LONG}OH,Al Adler,{dem},480\nOH,Bo Baker,{rep},520\nOH,Cy Cole,Pirate,9\n")["OH"]) == (480, 520)


@pytest.mark.parametrize("label", ["Democrtic", "DME", "Blue", "Social Democrats"])
def test_an_unclear_party_that_matters_is_refused(read, label):
    with pytest.raises(InputError, match=f"line 2: '{label}' is not a party"):
        read(f"{LONG}OH,Al Adler,{label},520\nOH,Bo Baker,Republican,480\n")


def test_a_known_name_needs_no_party(read):
    assert votes(read('race,candidate,votes\nOH,AL ADLER,480000\nOH,"Baker, Bo",520000\n', known=OHIO)["OH"]) == (
        480_000,
        520_000,
    )


@pytest.mark.parametrize(
    "name",
    [
        "Turnout",
        "Registered Voters",
        "Ballots Cast",
        "Total votes",
        "Undervotes",
        "Exhausted",
        "Majority",
        "Republican hold",
    ],
)
def test_a_row_that_is_no_candidate_is_set_aside(read, name):
    result = read(f"{LONG}OH,Al Adler,D,480\nOH,Bo Baker,R,520\nOH,{name},,2000\n")["OH"]
    assert (result.leader, list(read.account.rules)) == ("rep", [4])


def test_an_unknown_row_that_would_win_is_refused(read):
    with pytest.raises(InputError, match="line 4: 'Participation' is not a known candidate"):
        read(f"{LONG}OH,Al Adler,D,480\nOH,Bo Baker,R,520\nOH,Participation,,2000\n")


@pytest.mark.parametrize(
    ("federal", "other"),
    [
        ("U.S. Senate", "State Senate"),
        ("United States Senator", "Senate"),
        ("Senate", "State Senator 12th District"),
        ("US SENATE", "U.S. Senate - Democratic primary"),
    ],
)
def test_other_offices_are_set_aside(read, federal, other):
    text = f"state,office,party,votes\nOH,{federal},D,480\nOH,{federal},R,520\nOH,{other},D,900\nOH,Governor,D,900\n"
    assert (votes(read(text)["OH"]), list(read.account.rules)) == ((480, 520), [4, 5])


def test_a_bare_senate_with_districts_is_refused(read):
    with pytest.raises(InputError, match="may be a state's Senate"):
        read("state,office,district,party,votes\nOH,Senate,12,D,480\nOH,Senate,12,R,520\n")


def test_an_office_can_hold_its_district(read):
    text = "county,contest,party,votes\nA,Representative in Congress 7th District,D,480\nA,Representative in Congress 7th District,R,520\nA,State Representative 7th District,D,90\n"
    assert {race: votes(row) for race, row in read(text, "house-2022", race="OH").items()} == {"OH-7": (480, 520)}


def test_a_district_saved_as_a_decimal(read):
    assert list(read("state,district,dem,rep\nOH,1.0,480,520\n", "house-2022")) == ["OH-1"]


@pytest.mark.parametrize("total", ["Statewide", "Ohio", "State Totals", "All counties", "Everything"])
def test_a_total_by_any_name_is_not_added(read, total):
    text = f"state,county,dem,rep\nOH,Adams,1000,2000\nOH,Brown,3800,3200\nOH,{total},4800,5200\n"
    assert (votes(read(text)["OH"]), list(read.account.rules)) == ((4800, 5200), [4])


def test_counties_precincts_and_modes_nest(read):
    rows = [
        "A,1,Early,10,20",
        "A,1,Election Day,30,40",
        "A,1,Total,40,60",
        "A,2,,5,5",
        "A,Total,,45,65",
        "B,1,,100,200",
    ]
    text = "state,county,precinct,mode,dem,rep\n" + "".join(f"OH,{row}\n" for row in rows)
    assert votes(read(text)["OH"]) == (145, 265)


def test_two_places_may_share_a_code(read):
    text = "county_name,county_fips,dem,rep\nJackson,29095,900,1000\nKansas City,29095,950,270\n"
    assert votes(read(text)["MO"]) == (1850, 1270)


@pytest.mark.parametrize(
    "text",
    [
        "race,stage,party,votes\nGA,General,D,480\nGA,General,R,490\nGA,General,LIB,30\nGA,Runoff,D,510\nGA,Runoff,R,490\n",
        "year,race,runoff,party,votes\n2022,GA,F,D,480\n2022,GA,F,R,490\n2023,GA,T,D,510\n2023,GA,T,R,490\n",
        "race,round,dem,rep\nGA,1,480,490\nGA,final,510,490\n",
        "race,party,first round,final round\nGA,D,480,510\nGA,R,490,490\nGA,IND,30,\n",
    ],
)
def test_the_share_is_the_first_count_and_the_leader_the_last(read, text):
    result = read(text)["GA"]
    assert (votes(result), result.leader) == ((480, 490), "dem")


def test_a_first_round_alone_keeps_the_known_winner(read):
    known = Known(final={"GA": RaceResult(49, "dem", 480, 490, total=1000)})
    result = read(f"{LONG}GA,A B,D,480\nGA,C D,R,490\nGA,E F,LIB,30\n", known=known)["GA"]
    assert (result.winner, result.provisional, read.account.warnings) == ("dem", False, [])


def test_the_leader_is_a_person_and_the_share_a_party(read):
    result = read(f"{LONG}AK,Al Adler,D,450\nAK,Bo Baker,R,300\nAK,Cy Cole,R,250\n")["AK"]
    assert (result.share, result.leader) == (45, "dem")


def test_independents(read):
    results = read("race,dem,rep,ind\nME,90,280,430\nNE,,430,500\nOH,480,520,\n", "senate-2024")
    assert {race: row.leader for race, row in results.items()} == {"ME": "dem", "NE": "other", "OH": "rep"}
    with pytest.raises(InputError, match="line 2: '500' in column 'Osgood' is more than either party"):
        read("race,dem,rep,Osgood\nNE,,430,500\n", "senate-2024")


@pytest.mark.parametrize(
    ("row", "winner", "counting"),
    [
        ("DE,600,400,100,", "dem", False),
        ("DE,600,400,120 of 120,", "dem", False),
        ("DE,600,400,>99%,", None, True),
        ("DE,504,496,100,", None, False),
        ("DE,600,400,100,too close to call", None, False),
        ("GA,520,480,100,", None, False),
        ("ME,550,450,100,", None, False),
        ("GA,700,300,100,", "dem", False),
        ("RI,,,,dem", "dem", False),
    ],
)
def test_what_a_count_decides(read, row, winner, counting):
    [result] = read(f"race,dem,rep,reporting,winner\n{row}\n", "senate-2026").values()
    assert (result.winner, result.is_counting) == (winner, counting)


def test_a_majority_of_all_votes_rules_out_a_runoff(read):
    text = "race,party,votes,reporting\nGA,D,{},100\nGA,R,470,100\nGA,LIB,40,100\n"
    assert [read(text.format(dem), "senate-2026")["GA"].winner for dem in (500, 520)] == [None, "dem"]


def test_margins(read):
    results = read("state,margin\nOH,R+4\nPA,D +1.5\nNV,Even\n")
    assert {race: row.share for race, row in results.items()} == {"NV": 50, "OH": 48, "PA": 50.75}
    with pytest.raises(InputError, match="does not say who leads"):
        read("state,margin\nOH,4\n")


def test_two_rows_of_headings_and_footnotes(read):
    text = (
        'State,Kamala Harris,,Donald Trump,,Total\n,Votes,%,Votes,%,\nMaine[a]†,"4,800[12]",48%,"5,200¹",52%,"10,000"\n'
    )
    assert votes(read(text, "president-2024")["ME"]) == (4800, 5200)


def test_a_winner_named_without_accents(read):
    assert (
        read("race,candidate,party,votes,winner\nNM,Ana Muñoz,D,6,Munoz\nNM,Bo Baker,R,4,\n", "senate-2026")[
            "NM"
        ].winner
        == "dem"
    )


def test_contradicting_the_known_winner_is_said(read):
    assert read("race,dem,rep\nOH,520000,480000\n", known=OHIO)["OH"].winner == "dem"
    assert (
        "line 2: this makes the Democrat win OH, which the sources give to the Republican" in read.account.warnings[0]
    )
    read("race,dem,rep\nOH,52000,48000\n", known=OHIO)
    assert read.account.warnings == []  # an early lead


def test_counts_beyond_the_electorate(read):
    assert list(read("race,dem,rep\nOH,1480000,1520000\nIA,100000,120000\n", known=OHIO)) == ["IA"]
    assert "line 2: OH has 3,000,000 votes" in read.account.warnings[0]
    with pytest.raises(InputError, match="line 2: IA has 2,200,000 votes, where about 300,000"):
        read("race,dem,rep\nIA,1000000,1200000\n", known=OHIO)


def test_swapped_parties_are_refused(read):
    with pytest.raises(InputError, match="the sources have 'Al Adler' as the Democrat"):
        read(f"{LONG}OH,Al Adler,R,480000\nOH,Bo Baker,D,520000\n", known=OHIO)


def test_a_table_of_one_race_is_placed_by_its_candidates(read):
    assert list(read("County,Al Adler,Bo Baker\nAdams,480000,520000\n", known=OHIO)) == ["OH"]
    with pytest.raises(InputError, match="nothing says which race"):
        read("County,dem,rep\nAdams,480,520\n")


def test_what_a_workbook_hides_is_not_read(tmp_path):
    book = Workbook()
    for sheet in (old := book.active, shown := book.create_sheet("Final")):
        for row in (["race", "dem", "dem", "rep", "as of"], ["OH", 1, 480, 520, date(2022, 11, 20)], ["PA", 1, 2, 3]):
            sheet.append(row)
    shown.column_dimensions["B"].hidden = shown.row_dimensions[3].hidden = True
    book.save(tmp_path / "two.xlsx")
    with pytest.raises(InputError, match="the sheets 'Sheet' and 'Final' both hold"):
        read_results(tmp_path / "two.xlsx", Election("senate", 2022))
    old.sheet_state, book.active = "hidden", 1
    book.save(tmp_path / "one.xlsx")
    results, account = read_results(tmp_path / "one.xlsx", Election("senate", 2022))
    assert ({race: votes(row) for race, row in results.items()}, account.rules) == ({"OH": (480, 520)}, {3: "hidden"})


def test_small_grouped_counts_are_votes_and_a_gap_is_not_zero(read):
    assert votes(read('race,dem,rep\nOH,"45,937","47,594"\n')["OH"]) == (45_937, 47_594)
    assert read("race,dem,rep\n") == {}
    with pytest.raises(InputError, match="line 3: this part of OH has no figure for the Democrat"):
        read("race,county,dem,rep\nOH,Adams,480,520\nOH,Brown,,520\n")


@pytest.mark.parametrize(
    "text",
    [
        "race,county,dem,rep,reporting\nDE,Kent,400,600,100\nDE,Sussex,,,0\n",
        "race,county,dem,rep,reporting,winner\nDE,Kent,400,600,100,rep\nDE,Sussex,0,0,,\n",
        "race,dem,rep,% of expected vote\nDE,400,600,50%\n",
    ],
)
def test_an_unreported_county_keeps_its_race_counting(read, text):
    result = read(text, "senate-2026")["DE"]
    assert (result.winner, result.reporting) == (None, 50)


def test_fusion_lines_in_columns(read):
    assert votes(
        read("district,Adler (DEM),Baker (REP),Adler (WOR)\nNY-17,1450,1500,200\n", "house-2026")["NY-17"]
    ) == (1650, 1500)
    with pytest.raises(InputError, match="line could decide NY-17"):
        read("race,DEM,REP,WOR\nNY-17,1450,1500,200\n", "house-2026")


def test_a_second_table_is_not_read_under_the_first_ones_headings(read):
    with pytest.raises(InputError, match="line 3: a table with other headings"):
        read("race,county,dem,rep\nOH,A,480,520\nrace,county,rep,dem\nPA,B,480,520\n")
    read("2016 results\nrace,dem,rep\nOH,480,520\n")
    assert "line 1: the title '2016 results' is not of senate-2022" in read.account.warnings[0]
