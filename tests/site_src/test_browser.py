"""The shipped site in Chromium, served under a sub-path."""

import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright
from support import MIRROR, served

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
PAGES = [
    *("", "record/", "method/", "sources/", "posts/", "posts/2020-right-winner-wrong-margin/", "404.html"),
    *(f"president/2020/{page}" for page in ("", "scorecard/", "pa/", "dc/", "ne-2/", "us/", "what-if/no-polls/")),
    *(
        ()
        if not MIRROR.is_dir()
        else ("hypotheses/", "posts/why-polls-miss/", "posts/recap-binomial/", "president/2028/")
    ),
    *(
        f"models/{name}"
        for name in (
            ("", "forest/", "binomial-party/", "state-ensemble/", "top-predictors/") if MIRROR.is_dir() else ("",)
        )
    ),
    *(
        ("house/2026/", "house/2022/scorecard/", "house/2018/pa-7/", "senate/2020/", "senate/2024/ne/")
        if MIRROR.is_dir()
        else ()
    ),
    *(f"president/2016/{page}" for page in ("", "scorecard/")),
]
# Chart text that is too small, runs off the screen, overlaps other text or is too faint against what is behind it.
ILLEGIBLE = """() => {
  const luminance = (color) => color.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const faults = [];
  for (const chart of document.querySelectorAll("svg.chart")) {
    if (!chart.getBoundingClientRect().width) continue;
    chart.scrollIntoView({ block: "center" });
    const texts = [...chart.querySelectorAll("text")].filter((text) => text.getBoundingClientRect().width);
    const boxes = texts.map((text) => text.getBoundingClientRect());
    texts.forEach((text, i) => {
      const style = getComputedStyle(text), box = boxes[i];
      const behind = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const paint = behind?.tagName === "path" && getComputedStyle(behind);
      const ground = paint ? (paint.fill === "none" ? paint.stroke : paint.fill) : getComputedStyle(document.body).backgroundColor;
      const [dark, light] = [luminance(style.fill), luminance(ground)].sort((a, b) => a - b);
      const overlaps = boxes.slice(0, i).some((other) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 2 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 5);
      const problem = parseFloat(style.fontSize) * text.getScreenCTM().a < 9.4 ? "small"
        : box.left < 0 || box.right > innerWidth ? "off screen"
        : overlaps ? "overlaps" : (light + 0.05) / (dark + 0.05) < 3 ? "faint" : null;
      if (problem) faults.push(`${chart.closest("figure").className}: ${text.textContent} ${problem}`);
    });
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def root(shipped):
    def translate(path):
        # The 404 page of this build is made for a domain's root.
        return shipped / unquote(path.removeprefix("/forecast")[1:])

    with served(translate) as host:
        yield f"{host}/forecast/"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1280])
def test_pages_are_legible_without_javascript(browser, root, width, scheme):
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme, java_script_enabled=False)
    responses, faults = [], {}
    page.on("response", responses.append)
    for path in PAGES:
        page.goto(root + path, wait_until="load")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        faults[path] = page.evaluate(ILLEGIBLE)
    assert {path: found for path, found in faults.items() if found} == {}
    assert [response.url for response in responses if response.status >= 400 or "127.0.0.1" not in response.url] == []


def test_the_race_table_sorts_and_the_map_links(browser, root):
    page = browser.new_page()
    page.goto(root + "president/2020/")
    first_race = page.locator(".race-table tbody th").first
    for heading, expected in (("Votes", "California"), ("Race", "Alabama"), ("Race", "Wyoming")):
        page.locator(".race-table").get_by_role("button", name=heading).click()
        assert first_race.inner_text() == expected
    page.locator(".race-table").get_by_role("searchbox").fill("dakota")
    assert page.locator(".race-table tbody th:visible").all_inner_texts() == ["South Dakota", "North Dakota"]
    page.locator('figure.map a[href="co/"]').click()
    page.wait_for_url(root + "president/2020/co/")
    assert page.locator("h1").inner_text() == "Colorado"
