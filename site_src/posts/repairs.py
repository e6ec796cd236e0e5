"""Say how to mend front matter that does not parse. A fix is tried before it is offered."""

import json
import re
from collections.abc import Callable, Iterator

LINES_BACK = 3  # a parser often notices a mistake only on a later line
_SETTING = re.compile(r"""([ \t]*(?:- +)?)["'“]?([\w-]+)["'”]?[ \t]*([:=])[ \t]*(.*)""")


class ParseError(Exception):
    def __init__(self, reason: str, *lines: int) -> None:
        """`lines` count from 0. The last is where the parser stopped."""
        super().__init__(reason)
        self.lines = lines


def mend(text: str, language: str, error: ParseError, parse: Callable[[str], object]) -> tuple[int, str]:
    """The line that is at fault, counted from 0, and what to do about it."""
    lines, stopped = text.split("\n"), error.lines[-1]
    filled = [index for index, line in enumerate(lines[: stopped + 1]) if line.strip()]
    suspects = dict.fromkeys([*filled[: -LINES_BACK - 1 : -1], *(index for index in error.lines if index in filled)])
    partial = []
    for index in suspects:
        for advice, mended in _repairs(lines[index].rstrip(), language):
            fix = index, advice.format(mended.strip()[:200])
            try:
                parse("\n".join([*lines[:index], mended, *lines[index + 1 :]]))
            except ParseError as later:
                if later.lines[-1] > stopped and index not in later.lines[1:] and later.lines[0] != index:
                    partial.append(fix)
            else:
                return fix
    if partial:
        return partial[0]
    prose = [index for index in error.lines if index in filled and not _SETTING.match(lines[index])]
    if prose and language != "JSON":
        fence = "---" if language == "YAML" else "+++"
        return prose[0], f"If the post's text starts here, put a line of {fence} above it. If not, remove this line."
    return filled[-1] if filled else 0, f"{error}. Correct or remove this line."


def _repairs(line: str, language: str) -> Iterator[tuple[str, str]]:
    """Advice, and the line once it is followed. The smaller changes come first."""
    if language == "YAML" and "\t" in line:
        yield "Use spaces in place of the tab.", line.replace("\t", "  ")
    if language == "JSON":
        yield "Remove the comma at the end of this line.", line.removesuffix(",")
        yield "Add a comma at the end of this line.", f"{line},"
        yield "Close the front matter with a line of }} after this one.", f"{line.removesuffix(',')}}}"
    if not (setting := _SETTING.fullmatch(line)):
        return
    indent, key, _, value = setting.groups()
    if language == "YAML" and indent and f"{key}: " in f"{line} ":
        for width in (0, 2, 4):
            advice = f"Indent this line by {width} spaces." if width else "Remove the spaces at the start of this line."
            yield advice, " " * width + line.lstrip()
    start = indent + {"YAML": f"{key}: ", "TOML": f"{key} = ", "JSON": f'"{key}": '}[language]
    end = "," * (language == "JSON" and value.endswith(","))
    value = value.removesuffix(end)
    yield "Write it as: {}", start + value + end
    if indent.isspace():
        yield "Write it at the start of the line, as: {}", start.lstrip() + value + end
    if value.lower() in ("true", "false", "yes", "no"):
        yield "Write it as: {}", start + str(value.lower() in ("true", "yes")).lower() + end
    if value.startswith("[") and "]" not in value:
        yield "Close the bracket: {}", f"{start}{value}]{end}"
    if value.startswith("[") and value.endswith("]"):
        items = [item.strip(" \"'“”") for item in value[1:-1].split(",")]
        yield "Put quotes around each item: {}", start + json.dumps(items, ensure_ascii=False) + end
    yield "Put quotes around the value: {}", start + json.dumps(_unquoted(value), ensure_ascii=False) + end


def _unquoted(value: str) -> str:
    """Without the quotes that were meant to enclose it."""
    for opening, closing in ('""', "''", "“”"):
        if value.startswith(opening) and (value.endswith(closing) or closing not in value[1:]):
            return value[1:].removesuffix(closing)
    return value
