"""The county results in the author's files: one race's, and the earlier ones that its swing is measured from."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from forecast.elections import Election
from forecast.elections.counties import counties_in, is_other_place
from forecast.elections.places import race_name, state_of
from forecast.errors import InputError, located
from forecast.tables.folder import election_of, race_in_name, tables_in
from site_src.forecasts.catalogue import Catalogue
from site_src.project.digests import all_code, digest
from site_src.project.words import listed
lazy from forecast.tables.results.counties import read_counties

if TYPE_CHECKING:
    from forecast.tables.results.counties import CountyCount

MOST_NAMED = 5


class Supplied(NamedTuple):
    election: Election
    path: Path
    votes: CountyCount


def county_results(catalogue: Catalogue, election: Election, race: str) -> Supplied | None:
    """None unless most of the places in its file are counties."""
    catalogue.counts.results(election)  # so that the page is made again when a file begins to give results
    for path in catalogue.counts.files(election) if election in catalogue.forecaster.inputs.results else ():
        if count := _read(catalogue, path, election).get(race):
            _tell_unplaced(catalogue, path, race, count)
            return Supplied(election, path, count) if _can_be_mapped(race, count) else None
    return None


def earlier_county_results(catalogue: Catalogue, now: Supplied, race: str) -> Supplied | None:
    """The latest of the same office that shares its counties, or else the latest presidential ones."""
    for election, path in _earlier(catalogue, now):
        with suppress(InputError):  # a file of several years may have nothing usable for this one
            for other, count in _read(catalogue, path, election).items():
                is_shared = 2 * len(count.counties.keys() & now.votes.counties.keys()) > len(now.votes.counties)
                if (
                    state_of(other) == state_of(race)
                    and is_shared
                    and count.is_two_party
                    and _can_be_mapped(other, count)
                ):
                    return Supplied(election, path, count)
    return None


def _earlier(catalogue: Catalogue, now: Supplied) -> Iterator[tuple[Election, Path]]:
    office, year = now.election.office, now.election.year
    files = [(election_of(path), path) for path in _files(catalogue)]
    files += [(Election(office, year - now.election.rules.term), now.path)] * now.votes.has_years
    files.sort(key=lambda file: -file[0].year)
    yield from (file for file in files if file[0].office == office and file[0].year < year)
    yield from (file for file in files if file[0].office != office and file[0].rules.one_ticket and file[0].year < year)


def _files(catalogue: Catalogue) -> list[Path]:
    folder = catalogue.workspace.content / "results"
    catalogue.workspace.file(str(folder))
    return list(tables_in(folder))


def _read(catalogue: Catalogue, path: Path, election: Election) -> dict[str, CountyCount]:
    workspace, inputs = catalogue.workspace, catalogue.forecaster.inputs

    def read() -> dict[str, CountyCount]:
        return read_counties(path, election, inputs.known(election), race_in_name(path))

    version = (path.name, workspace.file(str(path)), catalogue.sources.version(), inputs.declared_files)
    return workspace.cache.keep(digest(all_code(), "counties", election, version), read)


def _can_be_mapped(race: str, count: CountyCount) -> bool:
    """New England reports by town, and some of its towns have a county's name."""
    return len(count.counties) > len(count.unplaced) and len(counties_in(state_of(race))) > 1


def _tell_unplaced(catalogue: Catalogue, path: Path, race: str, count: CountyCount) -> None:
    if not _can_be_mapped(race, count):
        problem = f"{race_name(race)} has no county map, because its rows are not counties."
        fix = "" if all(map(is_other_place, count.unplaced)) else " Add a column with each row's county FIPS code."
        catalogue.workspace.report.note(located(path, None, problem + fix))
    elif count.unplaced:
        problem = (
            f"the county map of {race_name(race)} leaves out {first_few(count.unplaced)}. The race counts their votes."
        )
        fix = "To map one, correct its name or give its county's FIPS code."
        catalogue.workspace.report.note(located(path, None, f"{problem} {fix}"))


def first_few(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed(names[:MOST_NAMED] + [f"{more:,} more"] * (more > 0))
