"""The palette as Chromium paints it."""

from itertools import product

import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from support import CHROMIUM, ROOT

from site_src.charts.palette import in_light_colours

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
SIDES = ("dem", "rep", "other", "over", "under")
NAMES = [*(f"{side}{step}" for side in SIDES for step in ("", 1, 2, 3, 4)), "paper", "none", "on-soft", "on-strong"]
PAINT = """(names) => names.map((name) => {
  document.body.style.color = `var(--${name})`;
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.fillStyle = getComputedStyle(document.body).color;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
})"""
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
LEAST_DISTANCE = 0.05  # in Oklab, where 0.02 is just noticeable


@pytest.fixture(scope="module")
def paint():
    """Each colour in sRGB, from 0 to 1."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()

        def painted(scheme, custom=""):
            page.emulate_media(color_scheme=scheme)
            page.set_content(f"<style>{(ROOT / 'site_src/static/colours.css').read_text('utf-8')}{custom}</style>")
            return dict(zip(NAMES, np.array(page.evaluate(PAINT, NAMES)) / 255, strict=True))

        yield painted


def linear(colour):
    return np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)


def luminance(colour):
    return linear(colour) @ [0.2126, 0.7152, 0.0722]


def contrast(*pair):
    low, high = sorted(map(luminance, pair))
    return (high + 0.05) / (low + 0.05)


def seen(colour, vision):
    return TO_OKLAB @ np.cbrt(TO_CONES @ (np.array(VISIONS[vision]) @ linear(colour)).clip(0, 1))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_shades_of_one_map_can_be_told_apart_with_any_colour_blindness(paint, scheme):
    colours, confused = paint(scheme), []
    for sides in (("dem", "rep", "other"), ("over", "under")):
        names = [f"{side}{step}" for side in sides for step in (1, 2, 3, 4)]
        for first, second, vision in product(names, names, VISIONS):
            distance = np.linalg.norm(seen(colours[first], vision) - seen(colours[second], vision))
            if first < second and distance < LEAST_DISTANCE:
                confused.append((first, second, vision, float(distance)))
    assert not confused, confused


@pytest.mark.parametrize("custom", ["", ":root { --dem: teal; --rep: #b34700 }"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_shades_darken_in_both_modes_and_text_on_them_is_legible(paint, scheme, custom):
    colours = paint(scheme, custom)
    for side in SIDES:
        shades = [colours[f"{side}{step}"] for step in (1, 2, 3, 4)]
        assert list(map(luminance, shades)) == sorted(map(luminance, shades), reverse=True)
        assert contrast(colours[side], colours["paper"]) >= 4.5
        for shade, text in zip(shades, ("on-soft", "on-soft", "on-strong", "on-strong"), strict=True):
            assert contrast(shade, colours[text]) >= 4.5, (side, text)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_one_variable_recolours_every_shade_of_its_side(paint, scheme):
    usual, green = paint(scheme), paint(scheme, ":root { --dem: green }")
    assert all(green[f"dem{step}"].argmax() == 1 for step in ("", 1, 2, 3, 4))
    assert all((green[name] == usual[name]).all() for name in NAMES if not name.startswith("dem"))


def test_downloaded_charts_have_the_colours_of_the_light_page(paint):
    for name, colour in paint("light").items():
        digits = in_light_colours(f"var(--{name})")[1:]
        assert list(bytes.fromhex(digits)) == pytest.approx(255 * colour, abs=2), name
