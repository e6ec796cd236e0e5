"""Jekyll's and Hugo's tags as plain Markdown, line for line. One that has no equivalent is named."""

import re
from pathlib import Path

from forecast.errors import InputError, suggest
from site_src.posts.front_matter import PostFile, short_name
from site_src.posts.library import Library
from site_src.posts.markdown import HIDDEN_BRACE, hide_code

_HIGHLIGHT = re.compile(r"(?m)^([ \t]*)\{(?:%-?|\{<) *(?:highlight +([\w+#-]+)|endhighlight|/ *highlight)[^\n}]*\}\}?")
# An unclosed tag matches to the end, or the search would start over at every later one.
_RAW = re.compile(r"(?s)\{%-? *raw *-?%\}(.*?)(\{%-? *endraw *-?%\}|\Z)")
_HIDDEN_RAW = re.compile(_RAW.pattern.replace(r"\{", HIDDEN_BRACE))
_COMMENT = re.compile(r"(?s)\{%-? *comment *-?%\}.*?(\{%-? *endcomment *-?%\}|\Z)")
_SITE_ROOT = re.compile(r"(?:\{\{-? *site\.(?:base)?url *-?\}\})+/?")
_ROOTED = re.compile(r"""\{\{ *["']/?([^"'\n]*)["'] *\| *(?:relative_url|absolute_url|prepend: *site\.baseurl) *\}\}""")
_POST_LINK = re.compile(r"""/?(?:\{% *(?:post_url|link) +(\S+) *%\}|\{\{[<%] *(?:rel)?ref +"([^"\n]+)" *[>%]\}\})""")
_HUGO_FIGURE = re.compile(r"\{\{< *figure ([^\n]*?)/?>\}\}")
_BLOGDOWN_FILE = re.compile(r"\{\{< *blogdown/postref *>\}\}")
_UNSUPPORTED = {
    "Hugo shortcode": re.compile(r"\{\{[<%] */?([\w/-]+)"),
    "Liquid tag": re.compile(r"\{%-? *(include\w*|assign|capture|unless|case|cycle|gist|tablerow)\b"),
    "Liquid variable": re.compile(r"\{\{-? *((?:site|page)\.[\w.]+)"),
    "kramdown attribute list": re.compile(r"(\{:[^\n}]{1,80}\})"),
}


def translate(post: PostFile, library: Library) -> str:
    if not re.search(r"\{[{%:]", post.body):
        return post.body
    text = hide_code(_HIGHLIGHT.sub(lambda tag: f"{tag[1]}~~~~{tag[2] or ''}", post.body))
    # Jekyll needs `raw` inside code too, where it must not show.
    text = _HIDDEN_RAW.sub(lambda raw: raw[1] if raw[2] else raw[0], text)
    text = _RAW.sub(lambda raw: raw[1].replace("{", HIDDEN_BRACE) if raw[2] else raw[0], text)
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") if comment[1] else comment[0], text)
    text = _BLOGDOWN_FILE.sub("", _ROOTED.sub(r"/\1", _SITE_ROOT.sub("/", text)))
    text = _HUGO_FIGURE.sub(_image, text)
    text = _POST_LINK.sub(lambda tag: _address(tag, post, library), text)
    for kind, pattern in _UNSUPPORTED.items():
        if found := pattern.search(text):
            problem = f"the {kind} '{found[1]}' is not supported. Write it out in Markdown or HTML, or remove it."
            raise InputError(post.path, _line(found), problem)
    return text


def _line(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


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
    names = dict.fromkeys(short_name(other.path) for other in library.shelves.files.values())
    raise InputError(post.path, _line(tag), f"'{target}' is not a post. {suggest(name, names)}")
