"""Tell the author of mistakes in their tables, whether or not a page has to be made again."""

from forecast.errors import located
from forecast.files.leftovers import unread_folders
from site_src.build.shortfall import tell_shortfall
from site_src.forecasts.catalogue import Catalogue


def check_inputs(catalogue: Catalogue, strict: bool) -> None:
    if not catalogue.wanted:
        return
    report, inputs = catalogue.workspace.report, catalogue.forecaster.inputs
    tell_shortfall(catalogue, strict)
    for election in (election for election in inputs.results if election not in catalogue.elections):
        report.warn(f"the results of {election} are not shown, because this site has no forecast of it.")
    for folder in unread_folders(catalogue.workspace.content):
        report.note(located(folder, None, "the tables in this folder are not read. Move them up one to use them."))
    _ = inputs.digests
    for election in catalogue.elections:
        for name in catalogue.archive.import_names(election):
            catalogue.archive.imported(election, name)
