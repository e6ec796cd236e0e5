"""One fitted model's coefficients in full, or several models' side by side."""

import re
from collections.abc import Mapping

from forecast.errors import HindsightError, suggest
from site_src.figures.parts import Cell, Column, Figure, Table
from site_src.figures.precision import column_places
from site_src.posts.own_values import p_value
from site_src.posts.returned import Fit
from site_src.project.words import Number, fixed, listed

STARS = (0.05, 0.01, 0.001)
SUMMARIES = {"nobs": "Observations", "rsquared": "R²", "rsquared_adj": "Adjusted R²", "prsquared": "Pseudo-R²"}
METHODS = {"OLS": "Least squares", "WLS": "Weighted least squares", "Logit": "Logistic regression"}
_LEVEL = re.compile(r"(?:C\()?(\w+)[^\[\]:]*\[(?:T\.)?([^\[\]]*)\]")  # a formula's C(region)[T.South]


def regression_table(fits: Mapping[str, Fit], title: str, note: str, labels: Mapping[str, str]) -> Figure:
    fits, labels = {name: _with_intercept(fit) for name, fit in fits.items()}, _with_one_constant(labels)
    terms = list({term: None for fit in fits.values() for term in fit.by_term["params"]})
    outcomes = list({fit.outcome: None for fit in fits.values()})
    # A category's level may be missing from an early count.
    if unknown := [name for name in labels if name not in (*terms, *outcomes) and "[" not in name]:
        raise HindsightError(f"'{unknown[0]}' in labels is not in the model. {suggest(unknown[0], terms + outcomes)}")
    names = {term: str(labels.get(term) or _named(term, labels)) for term in terms}
    methods = listed({METHODS.get(fit.method, fit.method): None for fit in fits.values()})
    explained = listed(labels.get(outcome, outcome) for outcome in outcomes)
    said = (
        f"{methods}. The outcome is {explained}." if len(outcomes) == 1 else f"{methods}. The outcomes are {explained}."
    )
    if len(fits) == 1:
        [fit] = fits.values()
        made = _in_full(fit, names)
        said += "".join(f" {label}: {value}." for label, [value] in _summaries([fit]).items())
    else:
        made = _side_by_side(fits, names)
        stars = ", ".join(f"{'*' * count} for p < {level}" for count, level in enumerate(STARS, 1))
        said += f" Standard errors are in brackets. The marks are {stars}."
    return Figure(title or f"Regression of {explained}", f"{said} {note}".strip(), table=made)


def _with_one_constant[T](by_term: Mapping[str, T]) -> dict[str, T]:
    """statsmodels names it one way in a formula and another in an array, and it should take one row."""
    return {"Intercept" if term == "const" else term: value for term, value in by_term.items()}


def _with_intercept(fit: Fit) -> Fit:
    return fit._replace(by_term={name: _with_one_constant(own) for name, own in fit.by_term.items()})


def _named(term: str, labels: Mapping[str, str]) -> str:
    parts = [labels.get(part) or _LEVEL.sub(r"\1: \2", part) for part in re.split(r":(?![^\[(]*[\])])", term)]
    return " × ".join(parts)


def _numbers(fit: Fit, term: str) -> dict[str, Number | None]:
    """To as many places as its standard error can bear."""
    own = {name: column.get(term) for name, column in fit.by_term.items()}
    size = own["bse"] if own["bse"] and own["bse"] > abs(own["params"] or 0) / 1e6 else own["params"]
    places = column_places([size]) if size else 2
    shown = {name: None if value is None else fixed(value, places) for name, value in own.items()}
    return shown | {"pvalues": None if own["pvalues"] is None else p_value(own["pvalues"])}


def _in_full(fit: Fit, names: Mapping[str, str]) -> Table:
    rows = []
    for term, name in names.items():
        own = _numbers(fit, term)
        interval = None if None in (own["low"], own["high"]) else f"{own['low']} to {own['high']}"
        rows.append(list(map(Cell, (name, own["params"], own["bse"], interval, own["pvalues"]))))
    interval_column = Column("95% interval", optional=True)
    return Table(
        [Column("Term", False), Column("Estimate"), Column("Standard error"), interval_column, Column("p")], rows
    )


def _side_by_side(fits: Mapping[str, Fit], names: Mapping[str, str]) -> Table:
    def cell(fit: Fit, term: str) -> Cell:
        own = _numbers(fit, term)
        if own["params"] is None:
            return Cell(None)
        stars = "*" * sum(own["pvalues"] is not None and own["pvalues"] < level for level in STARS)
        return Cell(f"{own['params']}{stars}", note="" if own["bse"] is None else f"({own['bse']})")

    rows = [[Cell(name), *(cell(fit, term) for fit in fits.values())] for term, name in names.items()]
    rows += [list(map(Cell, (label, *values))) for label, values in _summaries(list(fits.values())).items()]
    return Table([Column("Term", False), *map(Column, fits)], rows)


def _summaries(fits: list[Fit]) -> dict[str, list[Number | None]]:
    rows = {
        label: [None if (value := fit.overall[name]) is None else fixed(value, 2 * (name != "nobs")) for fit in fits]
        for name, label in SUMMARIES.items()
    }
    return {label: values for label, values in rows.items() if any(value is not None for value in values)}
