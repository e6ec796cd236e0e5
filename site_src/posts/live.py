"""Fill in a post's numbers and figures, and check its claims."""

import json
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from html import escape
from inspect import ismethod
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, meta, nodes, pass_context
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.runtime import Context, Macro
from jinja2.sandbox import SandboxedEnvironment

from forecast.elections import LAST_YEAR, Election
from forecast.errors import HindsightError, InputError, UnavailableError, suggest
from forecast.files.leftovers import TABLE_SUFFIXES
from forecast.tables.shown import read_grid
from site_src.figures.lookup import Absent, Values
from site_src.figures.parts import Figure
from site_src.figures.values import FORECAST_VALUES, forecast_values
from site_src.forecasts.shown import ShownForecast
from site_src.posts import gaps, own_chart
from site_src.posts.analysis import USUAL_FUNCTION, Call, analyse
from site_src.posts.code import hide_code
from site_src.posts.comparisons import compare_by_name, rewrite_comparisons
from site_src.posts.context import Project
from site_src.posts.files import post_file
from site_src.posts.gaps import AbsentFigureError, Verbatim
from site_src.posts.hidden_elements import without_hidden
from site_src.posts.hypotheses import TEST_VALUES, Hypothesis
from site_src.posts.hypothesis_chart import evidence
from site_src.posts.library import BrokenClaim
from site_src.posts.markdown import FIGURE_SLOT, LOST_LINE, as_text
from site_src.posts.marks import BROKEN, CLAIM_SLOT, GAP_MARK, marked_in_words
from site_src.posts.own_rows import MOST_ROWS, OwnRows, forecast_rows
from site_src.posts.own_values import Pending, regressions, rows_of
from site_src.posts.post_file import PostFile
from site_src.posts.references import LABEL
from site_src.posts.regression_table import regression_table
from site_src.project.words import FILTERS, Number, fixed, listed
lazy from site_src.posts.own_map import MapOptions, own_map  # few posts need the shapes and the figures' parts

MAX_TAG_DEPTH = 15
WHOSE = ("election", "forecast", "model", "scenario")  # the options that choose a forecast
_END_OF_LOST_LINE = "\ue003"


class Claims(Extension):
    """`{% claim CONDITION %}A sentence.{% endclaim %}`"""

    tags = {"claim"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        # The condition is a macro, so that one which cannot be evaluated is caught and counts as false.
        holds = nodes.If(parser.parse_expression(), [nodes.Output([nodes.TemplateData("holds")])], [], [], lineno=line)
        condition = nodes.Macro("_condition", [], [], [holds], lineno=line)
        sentence = parser.parse_statements(("name:endclaim",), drop_needle=True)
        check = self.call_method("_check", [nodes.Name("_condition", "load"), nodes.Const(line)], lineno=line)
        return nodes.Scope([condition, nodes.CallBlock(check, [], [], sentence, lineno=line)], lineno=line)

    @pass_context
    def _check(self, context: Context, condition: Callable[[], str], line: int, caller: Callable[[], str]) -> str:
        sentence = caller().strip()
        if re.search(r"\n\s*\n", sentence):
            raise HindsightError("a claim must stay within one paragraph. Close it sooner, or split it.")
        try:
            if condition():
                return sentence
        except UnavailableError as error:
            if context[gaps.NAME].is_expected(str(error)):  # it may well hold, but this edition cannot tell
                return sentence + " " + context[gaps.NAME].gap(error, line)
        return BROKEN.format(sentence, context["_broken"](line, sentence))


def _shown(value: object) -> str:
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, float) and not isinstance(value, Number):
        return str(fixed(value))
    if callable(value) and not isinstance(value, StrictUndefined):
        raise HindsightError('this needs brackets and a name after it, as in race("PA").actual.')
    return as_text(listed(map(_plain, value)) if type(value) is list else value)


def _plain(value: object) -> object:
    return fixed(value) if type(value) is float else value


class _Environment(SandboxedEnvironment):
    code_generator_class = gaps.Deferring

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        if not isinstance(function, Macro):  # which may test whether they are defined
            is_figure = ismethod(function) and function.__func__ in (LivePost._chart, LivePost._table, LivePost._map)
            for value in (function, *arguments, *options.values()):
                if not (is_figure and isinstance(value, Pending)):  # which keeps its place while its data is absent
                    gaps.present(value)
        return super().call(context, function, *arguments, **options)


@cache
def _environment() -> SandboxedEnvironment:
    # The author's comments are gone by now. Jinja's are moved out of the way of Markdown's {#anchor}.
    environment = _Environment(
        undefined=gaps.Undefined,
        extensions=[Claims],
        finalize=_shown,
        comment_start_string=LOST_LINE,
        comment_end_string=_END_OF_LOST_LINE,
    )
    environment.filters.update(FILTERS, present=gaps.present)
    compare_by_name(environment)
    return environment


def _refuse_deep(tag: nodes.Node, depth: int = 0) -> None:
    if depth > MAX_TAG_DEPTH:
        raise TemplateSyntaxError(f"tags are nested more than {MAX_TAG_DEPTH} deep. Use fewer", tag.lineno)
    for inner in tag.iter_child_nodes(exclude=("elif_",)):
        if isinstance(inner, nodes.Stmt):
            _refuse_deep(inner, depth + isinstance(inner, nodes.If | nodes.For))


def _checked(whose: dict[str, str], *others: str) -> dict[str, str]:
    if unknown := whose.keys() - WHOSE:
        fix = suggest(min(unknown), sorted({*WHOSE, *others, "race", "title", "id", "data", "note", "alt"} - unknown))
        raise HindsightError(f"'{min(unknown)}' is not an option of a figure. {fix}")
    return whose


def _label(name: str) -> dict[str, Any]:
    if name and not LABEL.fullmatch(str(name)):
        raise HindsightError(f"the id '{name}' must start with fig- or tbl-, as in id=\"fig-map\".")
    return {"id": name}


class LivePost:
    """One post's view of the site, and what filling it in has collected."""

    def __init__(self, post: PostFile, shown: ShownForecast | Absent | None, project: Project) -> None:
        self.post, self.catalogue, self.renderer, self.library = (
            post,
            project.catalogue,
            project.renderer,
            project.library,
        )
        tested = (self.library.hypothesis(test.id) for test in post.meta.tests)
        self.unplaced = sorted(filter(None, tested), key=lambda entry: entry.rank)
        self.figures: list[str] = []
        self.broken: list[BrokenClaim] = []
        self.shown, self.project = shown, project
        self.gaps = gaps.Gaps(_shown, lacks_sources=self.catalogue.lacks_sources())

    def fill(self, text: str) -> str:
        """`text` must keep the file's line numbers."""
        environment = _environment()
        try:
            tree = environment.parse(hide_code(text).replace(LOST_LINE, f"{LOST_LINE}\n{_END_OF_LOST_LINE}"))
            _refuse_deep(tree)
            names = self._names(tree)
            gaps.require_operands(tree)
            rewrite_comparisons(tree)
            return environment.from_string(gaps.Guard().visit(tree).set_environment(environment)).render(names)
        except InputError:
            raise
        except TemplateSyntaxError as error:
            problem = f"{str(error.message).rstrip('.')}. To show braces as text, put them in `backticks`."
            raise InputError(self.post.path, error.lineno, problem) from None
        except (
            TemplateError,
            ValueError,
            TypeError,
            ArithmeticError,
            RecursionError,
            SyntaxError,
            MemoryError,
        ) as error:
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"
            ]
            too_much = isinstance(error, RecursionError | SyntaxError | MemoryError)
            problem = "a value is too large or too deeply nested. Simplify it." if too_much else str(error)
            raise InputError(self.post.path, lines[-1] if lines else None, problem) from None

    def _names(self, tree: nodes.Template) -> dict[str, Any]:
        names: dict[str, Any] = {
            "figure": self._figure,
            "chart": self._chart,
            "table": self._table,
            "map": self._map,
            "analysis": self._analysis,
            "has_figure": self._has_figure,
            "verdict": self.verdict,
            "test": lambda name: Values(TEST_VALUES, self._hypothesis(name)),
            "election": lambda name, forecast="": forecast_values(self._subject(election=name, forecast=forecast)),
            "_broken": self._break,
            gaps.NAME: self.gaps,
        }
        assigned = {node.name for node in tree.find_all(nodes.Name) if node.ctx != "load"}
        wanted = meta.find_undeclared_variables(tree) - names.keys()
        for node in (node for node in tree.find_all(nodes.Name) if node.name in wanted and node.name not in names):
            if node.name in FORECAST_VALUES and isinstance(self.shown, Absent):
                names[node.name] = self.shown
            elif node.name in FORECAST_VALUES and isinstance(self.shown, ShownForecast):
                names[node.name] = getattr(forecast_values(self.shown), node.name)
            elif node.name in FORECAST_VALUES and node.name not in assigned:
                problem = (
                    f"'{node.name}' needs an election. Add a line such as `election: president-2024` to "
                    "the front matter."
                )
                raise InputError(self.post.path, node.lineno, problem)
            elif node.name not in assigned:
                calls = ("figure", "chart", "table", "map", "analysis", "election")
                problem = f"'{node.name}' is not a value. {suggest(node.name, [*FORECAST_VALUES, *calls])}"
                raise InputError(self.post.path, node.lineno, problem)
        return names

    def _break(self, line: int, sentence: str) -> str:
        shown = without_hidden(sentence) if "<" in sentence else sentence
        self.broken.append(BrokenClaim(line, marked_in_words(" ".join(shown.split()))))
        return CLAIM_SLOT.format(len(self.broken) - 1)

    @contextmanager
    def _keeping_place(self, name: str, title: str, id: str) -> Iterator[None]:
        """An absent figure keeps its title and number, since the text may refer to them."""
        label = f' id="{id}"' if _label(id)["id"] else ""
        try:
            yield
        except UnavailableError as error:
            caption = f"<figcaption><strong>{escape(str(title))}</strong></figcaption>" if title or id else ""
            stand_in = f'<figure{label} class="absent">{caption}<p>{GAP_MARK} This figure lacks its data.</p></figure>'
            raise AbsentFigureError(f"'{name}': {error}", self._slot(stand_in)) from None

    def _subject(self, election: str = "", forecast: str = "", model: str = "", scenario: str = "") -> ShownForecast:
        own = self.post.meta.election
        chosen = Election.parse(str(election)) if election else own or next(reversed(self.catalogue.elections), None)
        if chosen is None:
            raise UnavailableError("this site shows no election")
        forecast = forecast or (self.post.meta.forecast if not election else "")
        if scenario:
            return self.catalogue.scenario(chosen, scenario)
        shown = self.catalogue.named(chosen, forecast)
        return shown.analysis.model(model) if model else shown

    def _figure(self, name: str, race: str | None = None, title: str = "", id: str = "", **whose: str) -> Verbatim:
        wording = _label(id) | ({"title": str(title)} if title else {})
        with self._keeping_place(name, title, id):
            return self._slot(self.renderer.figure(name, self._subject(**_checked(whose)), race, **wording))

    def _chart(
        self, spec: str, title: str = "", data: Any = "", alt: str = "", note: str = "", id: str = "", **whose: str
    ) -> Verbatim:
        if not title:
            raise HindsightError('a chart needs a title that states its finding. Add title="...".')
        path = post_file(spec, self.post, self.project, "a chart", (".json", ".vl", ".py"))
        with self._keeping_place(spec, title, id):
            rows = None if isinstance(data, str) and not data else self._rows(data, whose)
            vega_lite = own_chart.read_spec(path, rows.records if rows else [], self.project)
        drawn = own_chart.drawings(path, vega_lite, f"chart{len(self.figures)}", self.catalogue.workspace.cache)
        files = ({"Data": ("csv", rows.as_csv())} if rows else {}) | {"Spec": ("vl.json", json.dumps(vega_lite))}
        made = Figure(str(title), str(note), str(alt or title), table=rows and rows.as_table(), drawn=drawn)
        return self._own(made, rows.label if rows else "", id, files)

    def _table(
        self, data: Any, title: str = "", note: str = "", id: str = "", labels: Any = None, **whose: str
    ) -> Verbatim:
        if not isinstance(labels := labels or {}, dict):
            raise HindsightError('write labels as in labels={"old name": "New name"}.')
        with self._keeping_place(data if isinstance(data, str) else "table", title, id):
            if fits := regressions(gaps.present(data)):
                _checked(whose)
                return self._own(regression_table(fits, str(title), str(note), labels), "", id, {})
            rows = self._rows(data, whose)
        if not (title or isinstance(data, str)):
            raise HindsightError('a table from an analysis needs a title. Add title="...".')
        return self._own(Figure(str(title or data), str(note), table=rows.as_table(labels)), rows.label, id, {})

    def _map(
        self, data: Any, column: str = "", title: str = "", note: str = "", alt: str = "", id: str = "", **more: Any
    ) -> Verbatim:
        if not title:
            raise HindsightError('a map needs a title that states its finding. Add title="...".')
        names = [field.name for field in fields(MapOptions)]
        options = MapOptions(**{name: more.pop(name) for name in names if name in more})
        chosen = Election.parse(str(more["election"])) if "election" in more else self.post.meta.election
        year = chosen.year if chosen else self.post.meta.date.year if self.post.meta.date else LAST_YEAR
        with self._keeping_place(data if isinstance(data, str) else "map", title, id):
            rows = self._rows(data, _checked(more, "column", *names))
            words = Figure(str(title), str(note), str(alt))
            made, shown = own_map(rows, column, words, options, year, self.catalogue.workspace)
        return self._own(made, rows.label, id, {"Data": ("csv", shown)})

    def _own(self, made: Figure, label: str, id: str, files: dict[str, tuple[str, str]]) -> Verbatim:
        """`files` are its downloads: each link's suffix and content."""
        downloads = {text: self.renderer.offer("own", suffix, body.encode()) for text, (suffix, body) in files.items()}
        return self._slot(self.renderer.show("own", made, label, downloads=downloads, **_label(id)))

    def _rows(self, data: Any, whose: dict[str, str]) -> OwnRows:
        _checked(whose)
        if not isinstance(data, str):
            return rows_of(gaps.present(data))
        if Path(data).suffix:
            path = post_file(data, self.post, self.project, "a table", TABLE_SUFFIXES)
            return OwnRows.of(read_grid(path, MOST_ROWS), path)
        return forecast_rows(data, self._subject(**whose))

    def _analysis(self, script: str, /, data: str = "", **arguments: Any) -> Any:
        name, _, function = str(script).partition(":")
        path = post_file(name, self.post, self.project, "a Python script", (".py",))
        table = post_file(str(data), self.post, self.project, "a table", TABLE_SUFFIXES) if data else None
        whose = {name: str(arguments.pop(name)) for name in WHOSE if name in arguments}
        about = whose | {"post": f"{self.post.meta.election} {self.post.meta.forecast}"}
        call = Call(path, function or USUAL_FUNCTION, table, about, arguments)
        return analyse(call, lambda: self._subject(**whose), self.project)

    def verdict(self, name: str) -> Verbatim:
        hypothesis = self._hypothesis(name)
        anchor = hypothesis.anchor if hypothesis in self.unplaced else ""
        self.unplaced = [entry for entry in self.unplaced if entry is not hypothesis]
        chart = self.renderer.show("evidence", made) if (made := evidence(hypothesis)) else ""
        return self._slot(
            self.renderer.page("parts/verdict.html", "", hypothesis=hypothesis, chart=chart, anchor=anchor)
        )

    def _hypothesis(self, name: str) -> Hypothesis:
        if hypothesis := self.library.hypothesis(str(name)):
            return hypothesis
        if not self.catalogue.sources.version():
            raise UnavailableError("hypothesis tests need the sources")
        names = [entry.settings.id for entry in self.library.index.hypotheses]
        raise HindsightError(f"'{name}' is not the id of a test. {suggest(str(name), names)}")

    def _slot(self, html: str) -> Verbatim:
        self.figures.append(html)
        return Verbatim(f"\n\n{FIGURE_SLOT.format(len(self.figures) - 1)}\n\n")

    def _has_figure(self, name: str, race: str | None = None, **whose: str) -> bool:
        try:
            self.renderer.make(name, self._subject(**whose), race)
        except UnavailableError:
            return False
        return True
