"""The published forecasts of one election, each scored beside ours on the same races."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from forecast.errors import UnavailableError
from forecast.records.forecast import Forecast
from forecast.scoring import Scorecard, Scores
from forecast.scoring.peers import Topline, scores_beside
from forecast.sources.registry import registry
from site_src.forecasts import engine

if TYPE_CHECKING:
    from site_src.forecasts.shown import ShownForecast


@dataclass(frozen=True)
class Rival:
    name: str
    link: str
    forecast: Forecast | None = None
    theirs: Scores | None = None
    ours: Scores | None = None
    topline: Topline | None = None


def rivals_of(shown: ShownForecast) -> list[Rival]:
    sources, card, rivals = shown.catalogue.sources, shown.card, []
    for source, peer in sources.peers():
        if peer.election == shown.election:
            theirs = Scorecard(peer, shown.results)
            scores = (scores_beside(theirs, card), scores_beside(card, theirs)) if card else (None, None)
            rivals.append(Rival(peer.model, registry()[source].home_page, peer, *scores))
    files = sources.inventory.peer_files  # `peers` has noted that this step depends on them
    if any(str(shown.election) in registry()[source].elections for source in files):
        toplines = sources.numbers(
            ("toplines", list(files)), list[Topline], lambda: engine.peer_files.read_toplines(files)
        )
        rivals += [
            Rival(topline.name, registry()[topline.source].home_page, topline=topline)
            for topline in toplines
            if topline.election == shown.election
        ]
    absent = (source for source in registry().values() if source.name not in files)
    if not rivals and any(str(shown.election) in source.elections for source in absent):
        raise UnavailableError("this needs the sources that hold the published forecasts")
    return rivals
