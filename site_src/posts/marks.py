"""How a gap and a broken claim look. Until a post is HTML, a gap is one character, which is safe anywhere."""

import re
from urllib.parse import quote

GAP = "\ue005"
GAP_MARK = '<span class="flag gap">Not available</span>'
GAP_WORDS = "[not available]"
CLAIM_SLOT = "\ue006{}\ue007"
WITHOUT_SOURCES = (
    '<p class="notice"><b>This edition was built without some of its sources.</b> '
    "The numbers, figures and claims that rest on them are marked as not available.</p>\n"
)
BROKEN = '<span class="broken-claim"><s>{}</s> <span class="flag">No longer holds{}</span></span>'
_IN_ADDRESS = rf'(?:href|src)="[^"]*?(?:{GAP}|{quote(GAP)})[^"]*"'
_LOST_LINK = re.compile(rf"(?s)<a [^>]*?{_IN_ADDRESS}[^>]*>(.*?)</a>|<img [^>]*?{_IN_ADDRESS}[^>]*>")
_CLAIM_SLOTS = re.compile(CLAIM_SLOT.format(r"(\d+)"))


def with_gaps_marked(html: str) -> str:
    """A link whose address has a gap becomes its words."""
    if GAP not in html and quote(GAP) not in html:
        return html
    html = _LOST_LINK.sub(lambda link: f"{link[1] or ''} {GAP}", html)
    return re.sub(r"<[^>]*>", lambda tag: tag[0].replace(GAP, GAP_WORDS), html).replace(GAP, GAP_MARK)


def marked_in_words(title: str) -> str:
    title = re.sub(BROKEN.format("(.*?)", "(.*?)"), r"\1 No longer holds\2", title).replace(GAP, GAP_WORDS)
    return re.sub(f"No longer holds(?={CLAIM_SLOT[0]})", "[no longer holds]", title)


def claims_shown(*texts: str) -> set[int]:
    return {int(index) for text in texts for index in _CLAIM_SLOTS.findall(text)}


def without_claim_slots(text: str) -> str:
    return _CLAIM_SLOTS.sub("", text)
