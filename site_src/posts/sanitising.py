"""The HTML that a post may publish, and what to tell its author about the rest."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import nh3

from site_src.posts.syntax import MATH_ATTRIBUTES, MATH_TAGS

_PLAYER = {"src", "loop", "muted", "preload"}
_MEDIA = {
    "video": _PLAYER | {"poster", "width", "height", "playsinline"},
    "audio": _PLAYER,
    "source": {"src", "srcset", "sizes", "type", "media"},
    "track": {"src", "kind", "srclang", "label"},
    "picture": set(),
}
TAGS = nh3.ALLOWED_TAGS | MATH_TAGS | _MEDIA.keys() | {"section", "tfoot"}
ATTRIBUTES = {tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()} | _MEDIA
ATTRIBUTES |= dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES) | {"*": {"id", "class", "title", "lang"}, "details": {"open"}}
ATTRIBUTES |= {cell: ATTRIBUTES[cell] | {"style"} for cell in ("th", "td")}
ATTRIBUTES["img"] |= {"srcset", "sizes", "loading"}
# A browser does not show what is in these as text, so it goes with them.
_REMOVED_WHOLE = {
    *("script", "style", "svg", "iframe", "object", "canvas", "template", "noscript", "noembed", "noframes"),
    *("select", "datalist", "textarea", "title"),
}
_FIXES = {
    "svg": "Save it as a file, and show it with ![what it shows](drawing.svg).",
    "style": "Move its rules to static/custom.css.",
    **dict.fromkeys(("iframe", "object", "embed", "form"), "Link to it, or put it in a template."),
    "script": "Remove it, or put it in a template.",
}
_OPENING_TAG = re.compile(r"""<([a-zA-Z][\w:-]*+)(?=[\s/>])((?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)""")
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")
_SCHEME = re.compile(r"""\s(?:href|src|poster)\s*+=\s*+["']?\s*+([a-z][a-z\d+.-]*+):""", re.IGNORECASE)


class Removal(NamedTuple):
    position: int
    problem: str
    loses_content: bool  # and not only styling


@cache
def cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=TAGS,
        clean_content_tags=_REMOVED_WHOLE,
        attributes=ATTRIBUTES,
        link_rel=None,
        filter_style_properties={"text-align"},
        set_tag_attribute_values={player: {"controls": ""} for player in ("video", "audio")},
    )


def removals(prose: str, html: str) -> Iterator[Removal]:
    """`prose` is the post without its code, and `html` is what it became before it was cleaned."""
    rendered = _OPENING_TAG.findall(html)
    real_tags, lower = {name.lower() for name, _ in rendered}, prose.lower()
    schemes = {scheme.lower() for _, attributes in rendered for scheme in _SCHEME.findall(attributes)}
    for scheme in sorted(schemes - nh3.ALLOWED_URL_SCHEMES):
        problem = f"an address that starts with {scheme}: is not published. Link to a file or to a web page."
        yield Removal(max(lower.find(f"{scheme}:"), 0), problem, True)
    position, named = 0, {"hidden", "controls"}
    while tag := _OPENING_TAG.search(prose, position):
        name, position = tag[1].lower(), tag.end()
        if name in real_tags - TAGS:
            fix = _FIXES.get(name, "Remove it, or put it in backticks to show it.")
            if (name in _REMOVED_WHOLE or name == "form") and not (name == "svg" and tag[2].endswith("/")):
                end = lower.find(f"</{name}", position)
                position = len(prose) if end < 0 else end
                if end < 0 and name != "form":
                    fix = "Nor is the text after it, since it is never closed. Put it in backticks to show it."
            yield Removal(tag.start(), f"<{name}> is not published. {fix}", True)
        elif name in real_tags:
            used = {attribute.lower() for attribute in _ATTRIBUTE.findall(tag[2])}
            for attribute in sorted(used - ATTRIBUTES["*"] - ATTRIBUTES.get(name, set()) - named):
                named.add(attribute)
                problem = f"the attribute '{attribute[:40]}' of <{name}> is not published."
                yield Removal(
                    tag.start(), problem + " Remove it." * attribute.startswith("on"), attribute.startswith("on")
                )
