"""Each election's count: the sources' results with the author's laid over them."""

from pathlib import Path

from forecast.elections import Election, all_elections
from forecast.records.results import Results, combine
from site_src.cache.workspace import Workspace
from site_src.forecasts.inputs import Inputs
from site_src.forecasts.sources import Sources
from site_src.project.digests import digest
lazy from forecast.tables.folder import election_of, tables_in  # a blog has no use for the readers


class Counts:
    def __init__(self, workspace: Workspace, sources: Sources, inputs: Inputs) -> None:
        self._sources, self._inputs = sources, inputs
        self._combined: dict[tuple[Election, str], Results] = {}
        watch = workspace.dependencies.watch
        self._version = watch("results", lambda election: digest(inputs.results.get(election)))
        self.files = watch("result files", lambda election: _files_of(election, workspace.content / "results"))
        self._opened = watch("opened", lambda: all_elections(inputs.results))
        self.is_settled, self.past = watch("settled", self._is_settled), watch("past", self._past)

    @property
    def opened(self) -> list[Election]:
        """The past elections, and those whose campaign has begun because the one before has results."""
        return self._opened()

    def results(self, election: Election) -> Results:
        final, key = self._sources.final_results(election), (election, self._version(election))
        if election not in self._inputs.results:
            return final
        if key not in self._combined:
            self._combined[key] = combine(final, self._inputs.results[election])
        return self._combined[key]

    def _past(self, office: str) -> list[Election]:
        """The elections that can be backtested against a finished count."""
        elections = (
            election for election in self.opened if election.office == office and self._sources.suffice_for(election)
        )
        return list(filter(self.is_settled, elections))

    def _is_settled(self, election: Election) -> bool:
        results = self.results(election)
        races = (race for race in self._inputs.declared.races(election) if not election.scored_apart(race))
        return all(race in results and not results[race].provisional for race in races)


def _files_of(election: Election, folder: Path) -> list[Path]:
    return [path for path in tables_in(folder) if election_of(path) == election]
