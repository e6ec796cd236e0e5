"""The straight-line fits of a post-mortem. NumPy loads only when one is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

lazy import numpy as np

FEWEST_RACES = 8
Columns = Mapping[str, Mapping[str, float]]  # by name and race; a race that is left out has zero


@dataclass(frozen=True)
class Line:
    level: float  # where every column is zero
    level_error: float  # its standard error, if the races are independent
    slopes: dict[str, float]
    columns: Columns

    def part(self, name: str, race: str) -> float:
        return self.slopes[name] * self.columns[name].get(race, 0) if name in self.slopes else 0.0

    def at(self, race: str) -> float:
        return self.level + sum(self.part(name, race) for name in self.slopes)


def fit_line(values: Mapping[str, float], columns: Columns) -> Line:
    """A column that adds nothing to those before it, as when it is the same in every race, gets no slope."""
    names: list[str] = []
    design: Sequence[Sequence[float]] = [[1.0] * len(values)]
    for name, column in columns.items():
        wider = [*design, [column.get(race, 0) for race in values]]
        if np.linalg.matrix_rank(np.array(wider)) == len(wider):
            names, design = [*names, name], wider
    x, y = np.array(design).T, np.array(list(values.values()))
    weights = np.linalg.pinv(x)
    level, *slopes = (fitted := weights @ y).tolist()
    scatter = np.linalg.norm(y - x @ fitted) / np.sqrt(max(len(y) - len(fitted), 1))
    return Line(level, float(scatter * np.linalg.norm(weights[0])), dict(zip(names, slopes, strict=True)), columns)
