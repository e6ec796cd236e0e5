"""The files that a post names: other posts, pictures, data and specs."""

from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from forecast.errors import HindsightError, InputError, suggest
from site_src.desk import Desk
from site_src.posts.front_matter import PostFile
from site_src.project import Project
from site_src.urls import slug


def post_file(name: str, post: Path, desk: Desk) -> Path:
    """Beside the post, or from the content folder."""
    for path in (post.parent / name, desk.content / name):
        real, is_file = desk.place(str(path))
        if is_file:
            if not real.is_relative_to(desk.content.resolve()):
                raise HindsightError(f"'{name}' is outside the content folder. Copy it beside the post.")
            desk.file(str(path))
            return path
    near = [path.name for path in post.parent.iterdir() if path.suffix == Path(name).suffix]
    raise HindsightError(f"'{name}' is not a file. {suggest(name, near) if near else 'Put it beside the post.'}")


def resolve_address(address: str, file: PostFile, project: Project, assets: dict[str, Path]) -> str:
    """A relative address names another post's file, a file to copy, or else a page as seen from this one."""
    parts = urlsplit(address)
    if parts.scheme or not parts.path or address.startswith("/"):
        return address
    target, is_file = project.desk.place(str(file.path.parent / unquote(parts.path)))
    content, fragment = project.desk.content.resolve(), f"#{parts.fragment}" if parts.fragment else ""
    if other := project.library.url_at(str(target)):
        return quote(other) + fragment
    if not is_file:
        return urljoin(quote(file.url), address)
    if not target.is_relative_to(content):
        problem = f"'{address}' is outside the content folder, so it is not published. Copy it beside the post."
        raise InputError(file.path, line_holding(file, parts.path), problem)
    url = file.url + target.name
    if assets.setdefault(url, target) != target:  # two files of one name, from different folders
        url = f"{file.url}{slug(str(target.relative_to(content).parent))}/{target.name}"
        assets[url] = target
    return quote(url) + fragment


def line_holding(file: PostFile, text: str) -> int | None:
    lines = enumerate(unquote(file.text).lower().split("\n"), 1)
    return next((number for number, line in lines if unquote(text).lower() in line), None)
