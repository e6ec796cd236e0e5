"""Templates, and the figures that they and posts place."""

import inspect
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from forecast.errors import HindsightError, UnavailableError, suggest
from site_src.catalogue import Catalogue
from site_src.charts.gallery import Gallery
from site_src.figures import FIGURES, Figure
from site_src.subject import Subject
from site_src.urls import election_url, model_url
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
        self.gallery = Gallery(catalogue.desk.cache)
        self.environment = Environment(
            loader=FileSystemLoader(next(folder for folder in TEMPLATES if folder.is_dir())),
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
            election_url=election_url,
            model_url=model_url,
            office_names=OFFICE_NAMES,
            values=forecast_values,
            race_values=race_values,
            figure=self.figure_if_possible,
            chart_slot=self.gallery.slot,
        )

    def page(self, template: str, url: str, **context: Any) -> str:
        return self.environment.get_template(template).render(url=url, **context)

    def figure(self, name: str, subject: Subject, race: str | None = None, **wording: str) -> Markup:
        made = make_figure(name, subject, race)
        return self.show(name, made, "" if made.across_elections else subject.label, **wording)

    def show(self, name: str, made: Figure, label: str = "", **wording: str) -> Markup:
        template = self.environment.get_template("parts/figure.html")
        return Markup(template.render(name=name, made=made, label=label, **{"title": made.title} | wording))

    def figure_if_possible(self, name: str, subject: Subject, race: str | None = None) -> Markup:
        """A generated page leaves off a figure that lacks its input."""
        try:
            return self.figure(name, subject, race)
        except UnavailableError:
            return Markup()
