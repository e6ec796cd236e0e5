"""Settings that ended up in a post's text, where they would be published and not obeyed."""

import re
from itertools import takewhile
from pathlib import Path

from forecast.errors import InputError
from site_src.posts.drafts import is_about_hiding, plain_key

OPENING_LINES = 60
_TELLING_KEYS = {"title", "date", "slug", "tags", "categories", "layout", "permalink"}
_PROSE_KEYS = {"summary", "description", "author", "category", "election", "forecast", "kind", "toc", "bibliography"}
_FENCE = re.compile(r"[\s\ufeff\u200b\\]*+(?:[-‐-―−+=_*;.] ?)++(?:ya?ml|toml|json)?\s*(?:#.*)?|\s*(?:<!--|-->|[{}])\s*")
_SETTING = re.compile(
    r"""[\s\ufeff\u200b]*+(?:(?:<!--|[-‐-―−+]{2,}|\.\.|#\+|\{) *)?["']?([A-Za-z][\w-]*+)["']?[ \t]*+[:=](.*)"""
)
_CODE_FENCE = re.compile(r"[ \t>]*+(`{3,}|~{3,}|\{%-? *(?:end)?highlight|\{\{< */? *highlight)")


def refuse_stray_settings(path: Path, text: str, header_end: int) -> None:
    """Only the opening lines are searched, and no code among them."""
    lines = text[header_end:].lstrip("\n").split("\n", OPENING_LINES)[:OPENING_LINES]
    if not any(map(_SETTING.fullmatch, lines)):
        return
    first_line = text.count("\n") - text[header_end:].lstrip("\n").count("\n") + 1
    if not header_end and re.fullmatch("```|~~~", lines[0].strip()):  # as a fence for the settings, not for code
        inside = takewhile(lambda line: line.strip() != lines[0].strip(), lines[1:])
        if any(map(is_hiding_line, inside)):
            raise InputError(path, first_line, _problem(lines[:2], has_header=False))
    for start, end in _runs(lines):
        run = lines[start:end]
        settings = [found for line in run if (found := _SETTING.fullmatch(line))]
        keys = {plain_key(found[1]) for found in settings}
        opens_file = not header_end and not any(map(str.strip, lines[:start]))
        commented = run[0].lstrip().startswith("<!--")
        if (run[0].startswith(("    ", "\t")) or commented) and not opens_file:
            continue
        fenced = all(_FENCE.fullmatch(line) for line in (run[0], run[-1]))
        is_header = bool(keys & _TELLING_KEYS) or len(keys & _PROSE_KEYS) > 1
        if opens_file and keys & _PROSE_KEYS and (_FENCE.fullmatch(run[0]) or _FENCE.fullmatch(run[-1])):
            is_header = any(found[1].islower() for found in settings) or is_header
        if any(map(is_hiding_line, run)) or (
            is_header and ((opens_file and not commented) or (fenced and any(one[1].islower() for one in settings)))
        ):
            raise InputError(path, first_line + start, _problem(run, has_header=bool(header_end)))


def is_hiding_line(line: str) -> bool:
    return bool((found := _SETTING.fullmatch(line)) and is_about_hiding(found[1], found[2]))


def _runs(lines: list[str]) -> list[tuple[int, int]]:
    """Each stretch of fences, settings and the lines that continue them."""
    runs: list[tuple[int, int]] = []
    code = ""
    for index, line in enumerate(lines):
        fence = _CODE_FENCE.match(line)
        if code or fence:
            closes = code and fence and (fence[1].startswith(code) or code[0] == fence[1][0] == "{")
            code = "" if closes else code or (fence[1] if fence else "")
            continue
        last = runs[-1] if runs else None
        follows = last and (last[1] == index or all(_FENCE.fullmatch(one) or not one for one in lines[last[0] : index]))
        if _FENCE.fullmatch(line) or _SETTING.fullmatch(line) or (follows and re.match(r"[ \t]+\S|- |\[\w+\]$", line)):
            runs[len(runs) - bool(follows) :] = [(last[0] if last and follows else index, index + 1)]
    return runs


def _problem(run: list[str], has_header: bool) -> str:
    if has_header:
        fix = "Move them up into the front matter"
    else:
        fence = "+++" if any(re.match(r"\s*[\w-]+ *=", line) for line in run) else "---"
        fix = f"Put them at the very top of the file, between two lines that hold only {fence}"
    return (
        f"these settings are not in front matter, so they would be ignored. {fix}. To show them, put them in backticks."
    )
