"""The picture that a social network shows beside a link: the election's map."""

from html import escape
from typing import TYPE_CHECKING

lazy import vl_convert

from site_src.charts.palette import in_light_colours
from site_src.forecasts.shown import ShownForecast
from site_src.project.digests import chart_code, digest

if TYPE_CHECKING:
    from site_src.figures.render import Renderer

WIDTH, HEIGHT = 1200, 630


def card_png(shown: ShownForecast, renderer: Renderer) -> bytes:
    def draw() -> bytes:
        return vl_convert.svg_to_png(svg)

    svg = in_light_colours(renderer.gallery.fill(_card_svg(shown, renderer)))
    return shown.catalogue.workspace.cache.keep(digest("card", chart_code(), svg), draw)


def _card_svg(shown: ShownForecast, renderer: Renderer) -> str:
    """With a slot for the map, which the gallery fills."""
    chart, gallery = renderer.make("map", shown).charts[-1], renderer.gallery
    heading, site_title = shown.naming.heading, shown.catalogue.workspace.settings.title
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="Liberation Sans">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="var(--paper)"/>'
        f'<text x="50" y="68" font-size="40" font-weight="700" fill="var(--ink)">{escape(heading)}</text>'
        f'<text x="50" y="106" font-size="26" fill="var(--muted)">{escape(site_title)}</text>'
        f'<svg x="50" y="120" width="1100" height="490" viewBox="0 0 {chart.width} {chart.height}" fill="none" '
        f'font-size="12">{gallery.slot(chart)}</svg></svg>'
    )
