"""Templates, and the figures that they and posts place."""

import marshal
import re
import traceback
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined, TemplateError
from jinja2.bccache import Bucket
from jinja2.runtime import Context
from markupsafe import Markup

from forecast.elections.offices import OFFICES
from forecast.elections.places import race_name
from forecast.errors import InputError, UnavailableError
from site_src.cache.store import Cache
from site_src.charts import sources
from site_src.charts.gallery import Gallery
from site_src.figures.contest import Contest, place_name
from site_src.figures.parts import Figure
from site_src.figures.shades import forecast_tip
from site_src.figures.values import forecast_values, race_of, race_values
from site_src.forecasts.catalogue import Catalogue
from site_src.forecasts.shown import ShownForecast
from site_src.project.digests import all_code, checksum, digest
from site_src.project.urls import election_url, model_url, tag_url
from site_src.project.words import FILTERS, races_by_status
lazy from site_src.figures.named import make_figure


class _OnUse:
    """A global that is looked up only by the templates that name it, so that only their pages depend on it."""

    def __init__(self, look_up: Callable[[], Any]) -> None:
        self.look_up = look_up


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        value = super().resolve_or_missing(key)
        return value.look_up() if isinstance(value, _OnUse) else value


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a `ChainMap`, which is slow to copy, and is copied for every page and figure."""
        return {**self.globals, **(d or {})}


class _Compiled(BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if kept := self._cache.get(digest(all_code(), bucket.key, bucket.checksum)):
            bucket.code = marshal.loads(kept)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(digest(all_code(), bucket.key, bucket.checksum), marshal.dumps(bucket.code))


class Renderer:
    def __init__(
        self,
        catalogue: Catalogue,
        templates: dict[str, tuple[str, bytes]],
        names: Mapping[str, object],
        on_use: Mapping[str, Callable[[], object]],
    ) -> None:
        """`names` and `on_use` are more globals. The second kind is looked up only by a template that names it."""
        workspace = catalogue.workspace
        self._cache, self._own_templates, self._templates = workspace.cache, workspace.content / "templates", templates
        self.gallery = Gallery(workspace.cache)
        self._offered: dict[str, bytes] = {}  # charts' downloads, by address
        self.environment = _Environment(
            loader=FunctionLoader(self._source),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_Compiled(workspace.cache),
        )
        self.environment.filters.update(FILTERS)
        self.environment.globals.update(
            {**names, **{name: _OnUse(look_up) for name, look_up in on_use.items()}},
            site=workspace.settings,
            catalogue=catalogue,
            election_url=election_url,
            model_url=model_url,
            tag_url=tag_url,
            race_name=race_name,
            place_name=place_name,
            contest=Contest,
            races_by_status=races_by_status,
            forecast_tip=forecast_tip,
            offices=OFFICES,
            values=forecast_values,
            race_values=race_values,
            figure=self.figure_if_possible,
            has_links=sources.has_links,
            chart_slot=lambda chart: self.gallery.slot(chart),
            latest=_OnUse(catalogue.latest),
        )

    def _source(self, name: str) -> tuple[str, str, None] | None:
        path, content = self._templates.get(name.removeprefix("./").lstrip("/"), ("", b""))
        return (content.decode("utf-8-sig"), path, None) if path else None

    def forget(self) -> None:
        self.gallery, self._offered = Gallery(self._cache), {}
        for template in self.environment.cache.values():  # type: ignore[union-attr]
            template._module = None  # an imported template keeps what its top level worked out

    def downloads(self, html: str) -> dict[str, bytes]:
        """The offered files that a page links to."""
        linked = re.findall(r'href="(/charts/[^"]*)', html) if self._offered else ()
        return {url: self._offered[url] for url in linked if url in self._offered}

    def page(self, template: str, url: str, **context: Any) -> str:
        try:
            return self.environment.get_template(template).render(url=url, **context)
        except (TemplateError, TypeError, RecursionError) as error:
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                if Path(frame.filename).is_relative_to(self._own_templates):
                    raise InputError(Path(frame.filename), frame.lineno, f"{error}. Fix this template.") from None
            raise

    def make(self, name: str, shown: ShownForecast, race: str | None = None) -> Figure:
        """The border behind which the figures load, since a plain blog has none."""
        return make_figure(name, shown, race)

    def figure(self, name: str, shown: ShownForecast, race: str | None = None, **wording: str) -> Markup:
        made = self.make(name, shown, race)
        place = place_name(shown, race_of(shown, race)) if race else ""
        label = "" if made.across_elections else shown.naming.label
        # One race's charts are too many for files of their own; the election's downloads hold their numbers.
        return self.show(name, made, label, not race, place=place, **wording)

    def show(self, name: str, made: Figure, label: str = "", with_sources: bool = True, **more: Any) -> Markup:
        context: dict[str, Any] = {"title": made.title, "id": "", "place": "", "downloads": {}, "tips": []}
        for part in (made, *made.panels) if with_sources else ():
            if part.charts:
                chart, prefix = part.charts[-1], "" if part is made else f"{part.title}: "
                context["downloads"] |= {
                    f"{prefix}Data": self.offer(name, "csv", sources.marks_csv(chart)),
                    f"{prefix}Spec": self.offer(name, "vg.json", sources.spec_json(chart, self._cache)),
                }
                context["tips"] += [(prefix + what, rest) for what, rest in sources.tip_rows(chart)]
        return Markup(self.page("parts/figure.html", "", name=name, made=made, label=label, **context | more))

    def offer(self, name: str, suffix: str, content: bytes) -> str:
        """Publish a file, and give its address."""
        url = f"/charts/{name}-{checksum(content)[:12]}.{suffix}"
        self._offered[url] = content
        return url

    def figure_if_possible(self, name: str, shown: ShownForecast, race: str | None = None) -> Markup:
        """A generated page leaves off a figure that lacks its input."""
        try:
            return self.figure(name, shown, race)
        except UnavailableError:
            return Markup()
