"""Keep a post going past a value that is absent: each expression is tried alone, and a failed one leaves a gap."""

from collections.abc import Callable
from typing import Any

from jinja2 import StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.visitor import NodeTransformer

from forecast.errors import UnavailableError
from site_src.figures.lookup import Absent
from site_src.posts.marks import GAP
from site_src.project.words import Race, Races

NAME = "_gaps"  # under which a template is given its `Gaps`


class Verbatim(str):
    """Already Markdown, and so not to be escaped."""

    __slots__ = ()


class AbsentFigureError(UnavailableError):
    def __init__(self, why: str, stand_in: Verbatim) -> None:
        super().__init__(why)
        self.stand_in = stand_in


class Gaps:
    def __init__(self, show: Callable[[object], str], lacks_sources: bool) -> None:
        self.found: dict[tuple[int, str], None] = {}  # each line and cause
        self.unmarked = False
        self._show, self._lacks_sources = show, lacks_sources

    def is_expected(self, why: str) -> bool:
        """The build has already said that this edition lacks the sources."""
        return self._lacks_sources and "sources" in why

    def gap(self, error: UnavailableError, line: int) -> Verbatim:
        self.found[line, str(error)] = None
        return error.stand_in if isinstance(error, AbsentFigureError) else Verbatim(GAP)

    def shown(self, value: Callable[[], object], line: int) -> Verbatim:
        try:
            return Verbatim(self._show(value()))
        except UnavailableError as error:
            return self.gap(error, line)

    def holds(self, test: Callable[[], object], line: int) -> bool:
        return bool(self._or_nothing(lambda: bool(test()), line))

    def items(self, items: Callable[[], Any], line: int) -> Any:
        def checked() -> Any:
            iter(found := items())
            return found if hasattr(found, "__len__") else list(found)

        return self._or_nothing(checked, line)

    def kept(self, value: Callable[[], Any], parts: int) -> object:
        """For `set`. The gap is wherever the name is then used."""
        try:
            return tuple(value()) if parts else value()
        except UnavailableError as error:
            absent = Absent.because(str(error))
            return (absent,) * parts if parts else absent

    def mark(self) -> Verbatim:
        unmarked, self.unmarked = self.unmarked, False
        return Verbatim(GAP * unmarked)

    def _or_nothing(self, value: Callable[[], object], line: int) -> object:
        try:
            return value()
        except UnavailableError as error:
            self.found[line, str(error)], self.unmarked = None, True
            return ()


class Undefined(StrictUndefined):
    """An item that a list is too short to have is absent, since the next count may supply it."""

    __slots__ = ()

    def __new__(cls, hint: str | None = None, obj: object = None, name: object = None, **_: object) -> Any:
        if (isinstance(obj, list) and isinstance(name, int)) or "sequence was empty" in (hint or ""):
            return Absent.because("this needs more items than the list has")
        return super().__new__(cls)

    @property
    def _undefined_message(self) -> str:
        """Jinja's own would name a class of ours."""
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint or not type(owner).__module__.startswith("site_src"):
            return super()._undefined_message
        if isinstance(owner, Race):
            fix = f"Write race(...) around it, as in race(missed[0]).{name}."
            return f"a race from a list is only a name, and has no '{name}'. {fix}"
        if isinstance(owner, Races):
            return f"a list of races has no '{name}'. Take one, and write race(...) around it: race(missed[0]).{name}."
        return f"this value has no '{name}'. Remove the dot and what follows it."


def present(value: object) -> object:
    if isinstance(value, Absent):
        value._fail_with_undefined_error()
    return value


def require_operands(tree: nodes.Template) -> None:
    """Some filters would make 0 or an empty list of an absent value, and `not` would make a claim about it hold."""
    claims = (macro for macro in tree.find_all(nodes.Macro) if macro.name == "_condition")
    uses: list[Any] = [use for use in tree.find_all(nodes.Filter) if use.node and use.name not in ("default", "d")]
    for use in uses + [negation for claim in claims for negation in claim.find_all(nodes.Not)]:
        use.node = nodes.Filter(use.node, present.__name__, [], [], None, None, lineno=use.lineno)


def _of_gaps(name: str, line: int) -> nodes.Expr:
    return nodes.Getattr(nodes.Name(NAME, "load", lineno=line), name, "load", lineno=line)


def _tried(method: str, expression: nodes.Node, detail: int | None = None) -> Any:
    line = expression.lineno
    arguments = [expression, nodes.Const(line if detail is None else detail)]
    return nodes.Call(_of_gaps(method, line), arguments, [], None, None, lineno=line)


def _mark(line: int) -> nodes.Output:
    return nodes.Output([nodes.Call(_of_gaps("mark", line), [], [], None, None, lineno=line)], lineno=line)


def _kept(target: nodes.Expr, value: nodes.Node) -> Any:
    return _tried("kept", value, len(target.items) if isinstance(target, nodes.Tuple) else 0)


class Guard(NodeTransformer):
    """Wraps a post's expressions in calls to `Gaps`. A condition that cannot be decided takes none of its branches."""

    def visit_Macro(self, node: nodes.Macro) -> nodes.Node:
        return node if node.name == "_condition" else self.generic_visit(node)  # a claim deals with its own

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        node.nodes = [part if isinstance(part, nodes.TemplateData) else _tried("shown", part) for part in node.nodes]
        return node

    def visit_If(self, node: nodes.If) -> nodes.Node:
        branches, node.elif_ = [node, *node.elif_], []
        chain = []
        for branch in branches:
            self.generic_visit(branch)
            line, branch.test = branch.test.lineno, _tried("holds", branch.test)
            chain += [branch, nodes.If(_of_gaps("unmarked", line), [_mark(line)], [], [], lineno=line)]
        node.elif_ = chain[1:]
        return node

    def visit_For(self, node: nodes.For) -> list[nodes.Node]:
        self.generic_visit(node)
        line, node.iter = node.lineno, _tried("items", node.iter)
        if node.test:
            node.test, node.body = _tried("holds", node.test), [_mark(line), *node.body]
        if node.else_:
            node.else_ = [nodes.If(nodes.Not(_of_gaps("unmarked", line)), node.else_, [], [], lineno=line)]
        return [node, _mark(line)]

    def visit_Assign(self, node: nodes.Assign) -> nodes.Node:
        node.node = _kept(node.target, node.node)
        return node

    def visit_With(self, node: nodes.With) -> nodes.Node:
        node.values = list(map(_kept, node.targets, node.values, strict=True))
        return self.generic_visit(node)


class Deferring(CodeGenerator):
    """Jinja has no lambda, so the expression in a call that `Guard` made is compiled as one here."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        owner = node.node.node if isinstance(node.node, nodes.Getattr) else None
        if not (isinstance(owner, nodes.Name) and owner.name == NAME and node.args):
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.visit(node.node, frame)
        self.write("(lambda: ")
        self.visit(node.args[0], frame)
        self.write(f", {node.args[1].as_const()})")
