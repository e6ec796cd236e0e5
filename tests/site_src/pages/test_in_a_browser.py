"""The shipped site and the made-up country's in Chromium, served under a sub-path."""

import gzip
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import HAS_SOURCES, ROOT

# One page for each template, since axe is slow.
KINDS = [
    *("", "record/", "method/", "sources/", "posts/", "posts/2020-right-winner-wrong-margin/", "404.html", "models/"),
    *(f"president/2020/{page}" for page in ("", "scorecard/", "pa/", "what-if/", "what-if/no-polls/")),
    "search/?q=ohio",
]
PAGES = [
    *(page for page in KINDS if page != "president/2020/what-if/"),
    *(f"president/2020/{page}" for page in ("dc/", "ne-2/", "us/")),
    *(f"president/2016/{page}" for page in ("", "scorecard/", "what-if/")),
]
# What the embedded edition cannot show.
KINDS_FROM_SOURCES = [
    *("hypotheses/", "models/forest/", "senate/2020/", "senate/2026/ne/"),
    *("house/2020/pa-7/", "house/2020/what-if/"),
]
PAGES_FROM_SOURCES = [
    *KINDS_FROM_SOURCES,
    "posts/why-polls-miss/",
    *(f"models/{name}/" for name in ("binomial-party", "state-ensemble", "top-predictors")),
]
REAL_PAGES = [
    *("posts/recap-binomial/", "president/2028/", "senate/2024/ne/"),
    *("house/2026/", "house/2022/scorecard/", "house/2018/pa-7/"),
]
FOR_AXE = {"shipped": KINDS + KINDS_FROM_SOURCES * HAS_SOURCES, "made_up_pages": KINDS_FROM_SOURCES}
FOR_LEGIBILITY = {
    "shipped": PAGES + (PAGES_FROM_SOURCES + REAL_PAGES) * HAS_SOURCES,
    "made_up_pages": [*PAGES_FROM_SOURCES, "models/", "house/2020/", "house/2020/scorecard/", "senate/2026/ne/"],
}
# Chart text that is too small, runs off the screen, overlaps other text or is too faint against what is behind it.
ILLEGIBLE = """() => {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const painted = (color) => {
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  };
  const luminance = (color) => painted(color).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const faults = [];
  for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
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


@pytest.fixture
def root(serve, shipped):
    return serve(shipped)


@pytest.fixture
def built_root(serve, built):
    return serve(built)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1280])
def test_pages_are_legible_without_javascript(browser, built_root, edition, width, scheme):
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme, java_script_enabled=False)
    responses, faults = [], {}
    page.on("response", responses.append)
    for path in FOR_LEGIBILITY[edition]:
        page.goto(built_root + path, wait_until="load")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        faults[path] = page.evaluate(ILLEGIBLE)
    assert {path: found for path, found in faults.items() if found} == {}
    assert [response.url for response in responses if response.status >= 400 or "127.0.0.1" not in response.url] == []


def test_the_race_table_sorts_and_the_map_links(browser, root):
    page = browser.new_page()
    page.goto(root + "president/2020/")
    first_race = page.locator(".race-table tbody th").first
    for heading, expected in (("Votes", "California"), ("Race", "Alabama"), ("Race", "Wyoming")):
        page.locator(".race-table").get_by_role("button", name=heading, exact=True).click()
        assert first_race.inner_text() == expected
    page.locator(".race-table").get_by_role("searchbox").fill("dakota")
    assert page.locator(".race-table tbody th:visible").all_inner_texts() == ["South Dakota", "North Dakota"]
    page.locator('figure.map a[href="co/"]').click()
    page.wait_for_url(root + "president/2020/co/")
    assert page.locator("h1").inner_text() == "Colorado"


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_pages_pass_axe_and_log_no_error(browser, built_root, edition, width, scheme):
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: "127.0.0.1" in request.url or faults.append(request.url))
    for path in FOR_AXE[edition]:
        page.goto(built_root + path)
        if path.endswith(("what-if/", "ohio")):
            page.locator(".board button, .post-list li").first.wait_for()
        # Hundreds of rows of one pattern take axe most of its time. Another test gives it a whole table.
        page.evaluate("document.querySelectorAll('tbody tr:nth-child(n+13)').forEach((row) => row.remove())")
        found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        faults += [(path, rule["id"], rule["nodes"][0]["html"][:120]) for rule in found]
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert faults == []


def test_an_election_page_is_light_with_all_that_it_loads(browser, built_root, built):
    page, responses = browser.new_page(), []
    page.on("response", responses.append)
    page.route("**/*", lambda route: route.continue_())  # which turns off the browser's cache
    for index in built.glob("*/202?/index.html"):
        responses.clear()
        page.goto(built_root + index.relative_to(built).as_posix())
        page.evaluate("document.fonts.ready")
        files = [built / urlsplit(response.url).path.removeprefix("/forecast/") for response in responses]
        assert {".html", ".css", ".js", ".woff2"} <= {file.suffix for file in files}
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 150_000, index
    assert sum(len(gzip.compress(script.read_bytes())) for script in built.glob("static/*.js")) <= 20_000


def test_search_finds_a_race(browser, root):
    page = browser.new_page()
    page.goto(root + "search/")
    page.get_by_role("searchbox").fill("<img> nothing")
    expect(page.get_by_role("status").first).to_have_text("No pages found.")
    page.get_by_role("searchbox").fill("OHIO president 2016")
    page.locator(".post-list a").first.click()
    page.wait_for_url(root + "president/2016/oh/")


def test_the_what_if_map_agrees_with_the_forecast_and_its_own_table(browser, root):
    page = browser.new_page()
    page.goto(root + "president/2016/")
    headline = page.locator(".stats .dem dd").first.inner_text()
    page.get_by_role("link", name="What if", exact=True).click()
    odds, row = page.locator(".dem dd"), page.get_by_role("row", name="Florida").locator("td:not(:last-child)")
    for expected in (headline, *row.all_inner_texts()):
        expect(odds).to_have_text(expected)
        page.get_by_role("button", name="Florida").click()
    page.get_by_role("button", name="Wyoming").click()
    expect(page.locator(".what-if [role=status]")).to_contain_text("too few")
    page.get_by_role("button", name="Start again").click()
    expect(odds).to_have_text(headline)


def test_tips_by_touch_and_keyboard(browser, root):
    page = browser.new_page(has_touch=True)
    page.goto(root + "president/2020/")
    colorado = page.locator('figure.map a[href="co/"]')
    colorado.tap()
    expect(page.locator(".tooltip")).to_contain_text("Colorado")
    page.locator("figure.map svg").press("ArrowRight")
    expect(page.locator(".tooltip")).not_to_contain_text("Colorado")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    page.wait_for_url(root + "president/2020/co/")


@pytest.mark.xdist_group("shipped")  # where the browser already is
def test_the_preview_reloads_itself_on_a_save(site, browser):
    site.post("First.", front="")
    command = [sys.executable, ROOT / "build.py", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, browser.new_page() as page:
        try:
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0] + "posts/post/")
            expect(page.locator("article")).to_contain_text("First.", timeout=60_000)
            site.post("Second.", front="")
            expect(page.locator("article")).to_contain_text("Second.", timeout=60_000)
        finally:
            server.terminate()
