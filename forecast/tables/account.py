"""What became of each row and column of a file. `inspect` prints all of it, and a build prints one line."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from forecast.errors import located

WARNINGS_OF_A_KIND = 5


@dataclass
class Account:
    path: Path
    sheet: str  # a workbook's sheet; empty for a text file
    heading_line: int
    columns: list[tuple[str, str]]  # each heading, and what was read from under it
    rows: int = 0
    rules: dict[int, str] = field(default_factory=dict)  # by line, why a row was set aside
    remarks: list[str] = field(default_factory=list)  # choices that hold for the whole file
    _doubts: dict[str, list[str]] = field(default_factory=dict)

    @property
    def used(self) -> int:
        return self.rows - len(self.rules)

    @property
    def set_aside(self) -> dict[str, list[int]]:
        """Lines by rule, the commonest rule first."""
        lines = defaultdict(list)
        for line, rule in sorted(self.rules.items()):
            lines[rule].append(line)
        return dict(sorted(lines.items(), key=lambda entry: -len(entry[1])))

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def doubt(self, kind: str, line: int | None, problem: str) -> None:
        self._doubts.setdefault(kind, []).append(located(self.path, line, problem))

    @property
    def all_warnings(self) -> list[str]:
        return [warning for kind in self._doubts.values() for warning in kind]

    @property
    def warnings(self) -> list[str]:
        """The first few of each kind, so that one common fault does not bury a rare one."""
        shown = [warning for kind in self._doubts.values() for warning in kind[:WARNINGS_OF_A_KIND]]
        if more := len(self.all_warnings) - len(shown):
            shown.append(located(self.path, None, f"there are {more:,} more warnings. `inspect` lists them."))
        return shown

    def __str__(self) -> str:
        reasons = "; ".join(f"{len(lines):,} {rule}" for rule, lines in self.set_aside.items())
        counts = f"{self.used:,} {'row' if self.used == 1 else 'rows'} used, {len(self.rules):,} set aside"
        return " ".join([located(self.path, None, f"{counts}{f' ({reasons})' if reasons else ''}."), *self.remarks])
