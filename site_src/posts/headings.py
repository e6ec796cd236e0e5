"""A page has one <h1>, which is its title."""

import re
from html import unescape

from site_src.posts.marks import GAP, GAP_MARK

_H1 = re.compile(r"(?s)<h1\b[^>]*>(.*?)</h1>")


def take_title(html: str, title: str) -> tuple[str, str]:
    """The title, which is the first heading if there is none, and the rest with its headings below that rank."""
    if not (first := _H1.search(html)):
        return title, html
    bare = re.sub(r'<sup class="footnote-ref">.*?</sup>|<[^>]*>', "", first[1].replace(GAP_MARK, GAP))
    words = " ".join(unescape(bare).split())
    title = title or words
    is_section = html[: first.start()].strip() and _H1.search(html, first.end())
    if words == title and not is_section and "<img" not in first[1]:
        anchors = "".join(f"<span{anchor}></span>" for anchor in re.findall(r' id="[^"]*"', first[0]))
        html = html[: first.start()] + anchors + html[first.end() :]
    if _H1.search(html):
        html = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}", html)
    return title, html
