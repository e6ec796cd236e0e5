"""Jekyll's and Hugo's tags as plain Markdown, line for line. One that has no equivalent is named."""

import re
from pathlib import Path

from forecast.errors import InputError, Warn, suggest
from site_src.posts.code import hide_code, line_at
from site_src.posts.comments import without_comments
from site_src.posts.library import Library
from site_src.posts.markdown import HIDDEN_BRACE
from site_src.posts.post_file import PostFile, short_name

_HIGHLIGHT = re.compile(r"(?m)^([ \t]*)\{(?:%-?|\{<) *(?:highlight +([\w+#-]+)|endhighlight|/ *highlight)[^\n}]*\}\}?")
# An unclosed tag matches to the end, or the search would start over at every later one.
_RAW = re.compile(r"(?s)\{%-? *raw *-?%\}(.*?)(\{%-? *endraw *-?%\}|\Z)")
_HIDDEN_RAW = re.compile(_RAW.pattern.replace(r"\{", HIDDEN_BRACE))
_SITE_ROOT = re.compile(r"(?:\{\{-? *site\.(?:base)?url *-?\}\})+/?")
_ROOTED = re.compile(r"""\{\{ *["']/?([^"'\n]*)["'] *\| *(?:relative_url|absolute_url|prepend: *site\.baseurl) *\}\}""")
_POST_LINK = re.compile(r"""/?(?:\{% *(?:post_url|link) +(\S+) *%\}|\{\{[<%] *(?:rel)?ref +"([^"\n]+)" *[>%]\}\})""")
_HUGO_FIGURE = re.compile(r"\{\{< *figure ([^\n]*?)/?>\}\}")
_BLOGDOWN_FILE = re.compile(r"\{\{< *blogdown/postref *>\}\}")
_UNSUPPORTED = {
    "Hugo shortcode": re.compile(r"\{\{[<%] */?([\w/-]+)"),
    "Liquid tag": re.compile(r"\{%-? *(include\w*|assign|capture|unless|case|cycle|gist|tablerow)\b"),
    "Liquid variable": re.compile(r"\{\{-? *((?:site|page)\.[\w.]+)"),
    "Quarto condition": re.compile(r"\{[^{}\n]{0,200}?(\.content-(?:hidden|visible))\b"),
    "Pandoc span": re.compile(r"\](\{\.hidden)\b"),
    "kramdown attribute list": re.compile(r"(\{:(?![+,.]*[\d}])[^\n}]{1,80}\})"),
}


def translate(post: PostFile, library: Library, warn: Warn) -> str:
    text = (
        _HIGHLIGHT.sub(lambda tag: f"{tag[1]}~~~~{tag[2] or ''}", post.body) if "highlight" in post.text else post.body
    )
    text = without_comments(text, post.path, post.header, warn)
    if not re.search(r"\{[{%:]|\.(?:content-|hidden)", text):
        return text
    text = hide_code(text)
    # Jekyll needs `raw` inside code too, where it must not show.
    text = _HIDDEN_RAW.sub(lambda raw: raw[1] if raw[2] else raw[0], text)
    text = _RAW.sub(lambda raw: raw[1].replace("{", HIDDEN_BRACE) if raw[2] else raw[0], text)
    text = _BLOGDOWN_FILE.sub("", _ROOTED.sub(r"/\1", _SITE_ROOT.sub("/", text)))
    text = _HUGO_FIGURE.sub(_image, text)
    text = _POST_LINK.sub(lambda tag: _address(tag, post, library), text)
    for kind, pattern in _UNSUPPORTED.items():
        if found := pattern.search(text):
            problem = f"the {kind} '{found[1]}' is not supported. Write it out in Markdown or HTML, or remove it."
            raise InputError(post.path, _line(found), problem)
    return text


def _line(found: re.Match[str]) -> int:
    return line_at(found.string, found.start())


def _image(tag: re.Match[str]) -> str:
    given = dict(re.findall(r'(\w+)="([^"]*)"', tag[1]))
    caption = given.get("caption") or given.get("title")
    return f"![{given.get('alt') or caption or ''}](<{given.get('src', '')}>)" + (f" *{caption}*" if caption else "")


def _address(tag: re.Match[str], post: PostFile, library: Library) -> str:
    target, mark, anchor = (tag[1] or tag[2]).partition("#")
    name = short_name(Path(target))
    if (url := library.url_named(name) if name else "") is not None:
        return url + mark + anchor
    if Path(target).suffix not in ("", ".md", ".markdown"):
        return f"/{target.lstrip('/')}"
    names = dict.fromkeys(short_name(other.path) for other in library.index.files.values())
    raise InputError(post.path, _line(tag), f"'{target}' is not a post. {suggest(name, names)}")
