"""The files that a post names: other posts, pictures, data and specs."""

from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from forecast.errors import HindsightError, InputError, suggest
from forecast.files.leftovers import is_leftover
from forecast.tables.grids import hides_cells
from site_src.posts.context import Project
from site_src.posts.drafts import is_draft_path
from site_src.posts.post_file import PostFile
from site_src.project.urls import slug

_SOURCES = {
    "a script": ".py .pyc .r .rmd .rmarkdown .qmd .ipynb .jl .do .sas .stan .sql .js .sh .bat .ps1",
    "a file of settings": ".toml .yml .yaml .ini .cfg .conf .env .rproj .pem",
    "Markdown that is not a post": ".md .markdown",
}
_SOURCE_KINDS = {suffix: kind for kind, suffixes in _SOURCES.items() for suffix in suffixes.split()}


def post_file(name: str, file: PostFile, project: Project, kind: str, suffixes: tuple[str, ...]) -> Path:
    """Beside the post, or from the content folder. It must be that `kind` of file."""
    workspace, folder = project.workspace, file.path.parent
    for path in (folder / name, workspace.content / name):
        real, is_file = workspace.place(str(path))
        if is_file:
            if not real.is_relative_to(workspace.content.resolve()):
                raise HindsightError(f"'{name}' is outside the content folder. Copy it beside the post.")
            if why := _why_private(name, real, file, project):
                raise HindsightError(why)
            if any(one.suffix.lower() not in suffixes for one in (path, real)):
                raise HindsightError(f"'{name}' is not {kind}. Give a file that ends in one of {', '.join(suffixes)}.")
            workspace.file(str(path))
            return path
    near = [path.name for path in folder.iterdir() if path.suffix == Path(name).suffix and not is_leftover(path)]
    raise HindsightError(f"'{name}' is not a file. {suggest(name, near) if near else 'Put it beside the post.'}")


def _why_private(name: str, real: Path, file: PostFile, project: Project) -> str:
    inside = real.relative_to(project.workspace.content.resolve())
    if any(is_leftover(Path(part)) and part != ".well-known" for part in inside.parts):
        return f"'{name}' is a hidden or leftover file, so it is not published. Rename it."
    if inside.parts[0] == "static" or file.meta.draft:
        return ""
    if is_draft_path(inside) or project.library.is_with_draft(str(real)):
        return f"'{name}' belongs to a draft, so it is not published. Copy it beside this post."
    return ""


def _why_not_copied(name: str, real: Path, file: PostFile, project: Project) -> str:
    content = project.workspace.content.resolve()
    if not real.is_relative_to(content):
        return f"'{name}' is outside the content folder, so it is not published. Copy it beside the post."
    folder = real.relative_to(content).parts[0]
    kind = "a template" if folder == "templates" else _SOURCE_KINDS.get(real.suffix.lower())
    if kind and folder != "static":
        fix = f"To publish it whole, copy it to static/ and link to /{real.name}."
        return f"'{name}' is {kind}, so it is not published. {fix}"
    if (
        real.suffix.lower() == ".xlsx"
        and folder != "static"
        and project.workspace.file(str(real))
        and hides_cells(real)
    ):
        return f"'{name}' has hidden sheets, rows or columns, which a download would publish. Delete them from it."
    return _why_private(name, real, file, project)


def resolve_address(address: str, file: PostFile, project: Project, assets: dict[str, Path]) -> str:
    """A relative address names another post's file, a file to copy, or else a page as seen from this one."""
    parts = urlsplit(address)
    if parts.scheme or not parts.path or address.startswith("/"):
        return address
    target, is_file = project.workspace.place(str(file.path.parent / unquote(parts.path)))
    content, fragment = project.workspace.content.resolve(), f"#{parts.fragment}" if parts.fragment else ""
    if other := project.library.url_at(str(target)):
        return quote(other) + fragment
    if not is_file:
        return urljoin(quote(file.url), address)
    if problem := _why_not_copied(unquote(parts.path), target, file, project):
        raise InputError(file.path, line_holding(file, parts.path), problem)
    url = file.url + target.name
    if assets.setdefault(url, target) != target:  # two files of one name, from different folders
        url = f"{file.url}{slug(str(target.relative_to(content).parent))}/{target.name}"
        assets[url] = target
    return quote(url) + fragment


def line_holding(file: PostFile, text: str) -> int | None:
    lines = enumerate(unquote(file.text).lower().split("\n"), 1)
    return next((number for number, line in lines if unquote(text).lower() in line), None)
