"""Make plain records of what an author's function returns. This loads pandas, as the function will have done."""

import dataclasses
from collections.abc import Mapping, Set
from datetime import date
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from forecast.errors import HindsightError
from forecast.files.limits import MAX_COLUMNS, MAX_DEPTH
from site_src.posts.own_rows import refuse_long
from site_src.posts.returned import Fit, Frame, Returned

_OVERALL = ("nobs", "rsquared", "rsquared_adj", "prsquared", "aic", "bic", "llf", "fvalue", "f_pvalue", "df_resid")


def unpacked(value: Any, depth: int = 0) -> Returned:
    if depth > MAX_DEPTH:
        raise HindsightError(f"it returned something nested more than {MAX_DEPTH} levels deep. Flatten it.")
    if isinstance(value, pd.Series) and value.dtype == object and any(map(pd.api.types.is_list_like, value)):
        value = value.to_dict()  # such as a score, which has lists of races among its numbers
    if isinstance(value, pd.Series | pd.DataFrame):
        return _frame(value)
    if type(value).__module__.startswith("statsmodels") and hasattr(value, "model") and hasattr(value, "bse"):
        return _fit(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, Set):
        value = sorted(value, key=str)
    if isinstance(value, Mapping):
        refuse_long("a dict that it returned", len(value))
        return {_label(key): unpacked(inner, depth + 1) for key, inner in value.items()}
    if pd.api.types.is_list_like(value) and hasattr(value, "__len__"):
        refuse_long("a list that it returned", len(value))
        return [unpacked(inner, depth + 1) for inner in value]
    return _scalar(value)


def _scalar(value: Any) -> Any:
    """A number that is missing or infinite becomes None, and so an absent value."""
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value) if isfinite(value) else None
    if isinstance(value, date | np.datetime64):
        return pd.Timestamp(value).date()
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, pd.Interval | pd.Period):
        return str(value)
    if pd.api.types.is_list_like(value):
        raise HindsightError("it returned a table with several values in one cell. Join them, or drop that column.")
    fix = "Return numbers, text, a Series, a DataFrame or a fitted statsmodels model, alone or in a dict or list."
    if type(value).__module__.startswith("statsmodels"):
        fix = "Return the model's .fit(), and not the model or its summary."
    raise HindsightError(f"it returned something that a post cannot show ({type(value).__name__}). {fix}")


def _label(key: object) -> Any:
    return " ".join(filter(None, map(str, key))) if isinstance(key, tuple) else _scalar(key)


def _frame(table: pd.Series | pd.DataFrame) -> Frame:
    is_series = isinstance(table, pd.Series)
    frame = table.to_frame("value" if table.name is None else table.name) if is_series else table
    refuse_long("a table that it returned", len(frame))
    if len(frame.columns) > MAX_COLUMNS:
        raise HindsightError(f"it returned a table of more than {MAX_COLUMNS:,} columns. Keep those that it shows.")
    headings, index = [str(_label(name)) for name in frame.columns], frame.index
    columns = [frame.iloc[:, place] for place in range(len(headings))]
    if any(index.names) or not pd.api.types.is_integer_dtype(index) or is_series:
        for level, name in reversed(list(enumerate(index.names))):
            if (heading := " " * level if name is None else str(name)) not in headings:
                headings, columns = [heading, *headings], [index.get_level_values(level), *columns]
    if len(set(headings)) < len(headings):
        raise HindsightError("it returned a table in which two columns have one name. Rename one.")
    rows = [list(map(_scalar, row)) for row in zip(*columns, strict=True)]
    return Frame(headings, rows, list(map(_label, index)), is_series, any(index.names))


def _fit(fit: Any) -> Fit:
    if np.ndim(fit.params) != 1:
        raise HindsightError("it returned a model with several equations. Return its `params` as a table instead.")
    names = getattr(fit.params, "index", None)
    terms = list(map(str, fit.model.data.param_names if names is None else names))
    low, high = np.asarray(fit.conf_int()).T
    columns = {name: getattr(fit, name) for name in ("params", "bse", "tvalues", "pvalues")} | {
        "low": low,
        "high": high,
    }
    by_term = {name: dict(zip(terms, map(_scalar, np.asarray(own)), strict=True)) for name, own in columns.items()}
    overall = {name: _statistic(fit, name) for name in _OVERALL}
    overall["nobs"] = round(overall["nobs"]) if overall["nobs"] else None
    return Fit(str(fit.model.endog_names), type(fit.model).__name__, by_term, overall)


def _statistic(fit: Any, name: str) -> float | None:
    """Each kind of model has only some of them."""
    try:
        with np.errstate(all="ignore"):
            return _scalar(getattr(fit, "bic_llf" if name == "bic" and hasattr(fit, "bic_llf") else name))
    except AttributeError, NotImplementedError, ValueError:
        return None
