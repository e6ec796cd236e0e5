"""Templates, and the figures that they and posts place."""

import inspect
import traceback
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined, TemplateError
from markupsafe import Markup

from forecast.errors import HindsightError, InputError, UnavailableError, suggest
from forecast.places import race_name
from site_src.cache import digest
from site_src.catalogue import Catalogue
from site_src.charts import sources
from site_src.charts.gallery import Gallery
from site_src.figures import FIGURES, Figure
from site_src.figures.shades import forecast_tip
from site_src.subject import Subject
from site_src.urls import election_url, model_url, tag_url
from site_src.values import forecast_values, race_of, race_values
from site_src.words import FILTERS, OFFICE_NAMES

PACKAGE = Path(__file__).parent
TEMPLATES = [PACKAGE / "templates", PACKAGE.parent / "templates"]  # in a wheel, and in a checkout


def make_figure(name: str, subject: Subject, race: str | None = None) -> Figure:
    if name not in FIGURES:
        raise HindsightError(f"'{name}' is not a figure. {suggest(str(name), FIGURES)}")
    takes_race = "race" in inspect.signature(FIGURES[name]).parameters
    if takes_race != (race is not None):
        raise HindsightError(
            f"the figure '{name}' " + ('needs a race, as in race="PA".' if takes_race else "takes no race.")
        )
    return FIGURES[name](subject) if race is None else FIGURES[name](subject, race_of(subject, race))


class Renderer:
    def __init__(self, catalogue: Catalogue, base_url: str) -> None:
        self.base_url, self.is_public = base_url, base_url.startswith("http")
        self.gallery = Gallery(catalogue.desk.cache)
        self.files: dict[str, bytes] = {}  # charts' downloads, by address
        self._cache, self._own_templates = catalogue.desk.cache, catalogue.desk.content / "templates"
        ours = FileSystemLoader(next(folder for folder in TEMPLATES if folder.is_dir()))
        theirs = FileSystemLoader(self._own_templates, encoding="utf-8-sig")
        self.environment = Environment(
            loader=ChoiceLoader([theirs, ours, PrefixLoader({"default": ours})]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters.update(FILTERS)
        self.environment.globals.update(
            site=catalogue.desk.settings,
            catalogue=catalogue,
            base_url=base_url,
            is_public=self.is_public,
            election_url=election_url,
            model_url=model_url,
            tag_url=tag_url,
            race_name=race_name,
            forecast_tip=forecast_tip,
            has_own_style=(catalogue.desk.content / "static/custom.css").is_file(),
            office_names=OFFICE_NAMES,
            values=forecast_values,
            race_values=race_values,
            figure=self.figure_if_possible,
            has_links=sources.has_links,
            chart_slot=self.gallery.slot,
        )

    def page(self, template: str, url: str, **context: Any) -> str:
        try:
            return self.environment.get_template(template).render(url=url, **context)
        except (TemplateError, TypeError, RecursionError) as error:
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                if Path(frame.filename).is_relative_to(self._own_templates):
                    raise InputError(Path(frame.filename), frame.lineno, f"{error}. Fix this template.") from None
            raise

    def figure(self, name: str, subject: Subject, race: str | None = None, **wording: str) -> Markup:
        made = make_figure(name, subject, race)
        # One race's charts are too many for files of their own; the election's downloads hold their numbers.
        return self.show(name, made, "" if made.across_elections else subject.label, not race, **wording)

    def show(self, name: str, made: Figure, label: str = "", with_sources: bool = True, **more: Any) -> Markup:
        context: dict[str, Any] = {"title": made.title, "id": "", "downloads": {}, "tips": []}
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
        url = f"/charts/{name}-{digest(content)[:12]}.{suffix}"
        self.files[url] = content
        return url

    def figure_if_possible(self, name: str, subject: Subject, race: str | None = None) -> Markup:
        """A generated page leaves off a figure that lacks its input."""
        try:
            return self.figure(name, subject, race)
        except UnavailableError:
            return Markup()
