"""The feed, the sitemap, cards, the workflow, the preview server and the installed package."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from importlib.metadata import PathDistribution
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from xml.etree import ElementTree

import pytest
import vl_convert
import yaml
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from support import FIXTURES, ROOT, snapshot

BASE = "https://example.org/forecast/"


def test_the_feed_sitemap_and_card_have_whole_addresses(site):
    site.tiny().write("posts/trend.png", b"png")
    site.post("Earlier.", "week-1", "")
    site.write("posts/draft.md", "---\ndraft: true\n---\nSecret.")
    body = '[earlier](../week-1/) ![](trend.png) [d](draft.md) A\x0c[^1]\n\n{{ figure("map") }}\n\n[^1]: Note.'
    site.write("posts/two.md", f'---\ntitle: "<b> & co"\ndate: 2028-11-12\nelection: president-2028\n---\n{body}')
    site.ok("--base-url", BASE)
    newest = ElementTree.parse(site.out / "feed.xml").find("{*}entry")
    assert (newest.findtext("{*}title"), newest.findtext("{*}updated")) == ("<b> & co", "2028-11-12T00:00:00-05:00")
    addresses = re.findall(r'(?:href|src)="([^"]*)"', newest.findtext("{*}content"))
    assert addresses[:3] == [f"{BASE}posts/week-1/", f"{BASE}posts/two/trend.png", f"{BASE}posts/two/#fn1"]
    assert all(address.startswith(BASE) for address in addresses)
    listed = {entry.text for entry in ElementTree.parse(site.out / "sitemap.xml").iterfind("{*}url/{*}loc")}
    assert listed == {BASE + name.removesuffix("index.html") for name in site.snapshot() if name.endswith("index.html")}
    assert f'content="{BASE}president/2028/card.png"' in site.html("posts/two")
    assert (site.out / "president/2028/card.png").read_bytes().startswith(b"\x89PNG")


def test_the_feed_says_when_each_post_and_the_whole_last_changed(site):
    def times(*paths):
        site.ok("--base-url", BASE)
        feed = ElementTree.parse(site.out / "feed.xml")
        return [found.text for path in paths for found in feed.iterfind(path)]

    site.write("posts/undated.md", "Some day.")
    assert times("{*}updated", "{*}entry") == ["1970-01-01T00:00:00+00:00"]
    site.settings("president-2028").write("forecasts/a.json", (FIXTURES / "frozen-format-1.json").read_bytes())
    assert times("{*}updated") == ["2026-08-21T00:00:00-04:00"]
    site.write("posts/summer.md", "---\ndate: 2026-07-04 21:00\nelection: president-2028\n---\nAhead.")
    site.write("posts/winter.md", "---\ndate: 2026-12-01\n---\nLater.")
    published = ["2026-12-01T00:00:00-05:00", "2026-07-04T21:00:00-04:00"]
    assert times("{*}entry/{*}published") == times("{*}entry/{*}updated") == published
    site.write("results/president-2028.csv", "race,dem,rep,reporting,as_of\nPA,2000000,2100000,60,2028-11-08\n")
    counted = "2028-11-08T00:00:00-05:00"
    assert times("{*}updated", "{*}entry/{*}updated") == [counted, published[0], counted]


@pytest.mark.parametrize("has_forecast", [False, True])
def test_every_page_has_the_open_graph_tags(site, has_forecast):
    (site.tiny() if has_forecast else site).post('A "close" <b>race</b> & more.', front="")
    site.ok("--base-url", BASE)
    pages = {}
    for name in (name for name in site.snapshot() if name.endswith("index.html")):
        url = name.removesuffix("index.html")
        found = BeautifulSoup(site.html(url), "html.parser").select("meta[property]")
        tags = pages[url] = {tag["property"]: tag["content"] for tag in found}
        assert (tags["og:url"], tags["og:type"]) == (BASE + url, "article" if url == "posts/post/" else "website")
        assert tags["og:title"] and tags["og:image:alt"]
        assert (site.out / tags["og:image"].removeprefix(BASE)).read_bytes().startswith(b"\x89PNG")
    assert pages["posts/post/"]["og:description"].endswith("race & more.")


@pytest.mark.parametrize("workflow", [".github/workflows/pages.yml", "site_src/starter/pages.yml"])
@pytest.mark.parametrize(("status", "deploys", "passes"), [(0, True, True), (1, False, False), (3, True, False)])
def test_a_broken_claim_deploys_and_then_fails_the_run(tmp_path, workflow, status, deploys, passes):
    def succeeds(step):
        script = f"uv() {{ return {status}; }}; hindsight() {{ return {status}; }}; GITHUB_OUTPUT=output; {step['run']}"
        return subprocess.run(["bash", "-ec", script], cwd=tmp_path).returncode == 0

    jobs = yaml.safe_load((ROOT / workflow).read_text())["jobs"]
    assert succeeds(next(step for step in jobs["build"]["steps"] if step.get("id") == "build")) == deploys
    said = (tmp_path / "output").read_text().strip().removeprefix("status=")
    checks_claims = jobs["claims"]["if"] == f"needs.build.outputs.status == '{said}'"
    assert "deploy" in jobs["claims"]["needs"]
    assert (deploys and (not checks_claims or succeeds(jobs["claims"]["steps"][0]))) == passes


def test_serve_rebuilds_on_save_and_shows_mistakes(site):
    def get(path, **headers):
        try:
            return urlopen(Request(root + path, headers=headers)).read().decode()
        except HTTPError as error:
            return error.read().decode()

    def eventually(text):
        deadline = time.monotonic() + 60
        while text not in (page := get("posts/post/")):
            assert time.monotonic() < deadline, page
            time.sleep(0.05)
        return page

    site.post("First.", front="draft: true\n")
    command = [sys.executable, ROOT / "build.py", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            root = re.search(r"http://\S+", server.stderr.readline())[0]
            eventually("First.")
            assert f"<id>{root}posts/post/</id>" in get("feed.xml")
            assert f"<loc>{root}posts/post/</loc>" in get("sitemap.xml")
            before = get(".build")
            site.post("{{ nosuch }} <b>", front="")
            assert "First." in eventually("post.md, line 5")
            assert get(".build") != before
            site.post("Second.", front="")
            eventually("Second.")
            assert "Second." not in get("posts/post/", Host="example.org")
            assert "cannot be used" in site.fails("serve", "--port", root.split(":")[2].strip("/"))
        finally:
            server.terminate()
    assert not site.out.exists()


@pytest.mark.parametrize("fraction", [0.5, 0.7, 0.85, 0.95])
def test_a_killed_build_leaves_a_whole_site(site, fraction):
    command = [sys.executable, ROOT / "build.py"]
    for number in range(60):
        site.post("Old.", f"p{number}", "")
    started = time.monotonic()
    subprocess.run(command, check=True)
    taken, old = time.monotonic() - started, site.snapshot()
    site.post("New.", "p0", "")
    with subprocess.Popen(command) as build:
        with suppress(subprocess.TimeoutExpired):
            build.wait(taken * fraction)
        build.send_signal(signal.SIGKILL)
    left = site.snapshot() or snapshot(site.folder / "._site.hindsight-old")
    site.ok()
    assert left in (old, site.snapshot())


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_the_wheel_alone_makes_a_site_with_a_forecast_and_a_post(tmp_path, shared_cache):
    subprocess.run(["uv", "build", "-q", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "lib", "zip")
    start = f"import sys; sys.path.insert(0, {str(tmp_path / 'lib')!r}); from site_src.cli import main; main()"
    subprocess.run([sys.executable, "-c", start, "new", "site", "s"], cwd=tmp_path, check=True)
    (tmp_path / "s/.hindsight-cache").symlink_to(shared_cache)
    subprocess.run([sys.executable, "-c", start, "build"], cwd=tmp_path / "s", check=True)
    for name in ("_site/president/2020/index.html", "_site/posts/welcome/index.html", ".github/workflows/pages.yml"):
        assert (tmp_path / "s" / name).is_file()


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_a_new_site_carries_a_hindsight_that_installs_with_the_locked_libraries(site):
    site.ok("new", "site", "s")
    archive = site.folder / "s" / (site.folder / "s/requirements.txt").read_text().strip()
    subprocess.run(["uv", "build", "-q", "--wheel", "--out-dir", ".", archive], check=True)
    shutil.unpack_archive(next(site.folder.glob("*.whl")), "lib", "zip")
    options = "--frozen --no-dev --no-hashes --no-header --no-annotate --no-emit-project"
    locked = subprocess.run(["uv", "export", *options.split()], cwd=ROOT, capture_output=True, text=True).stdout
    required = PathDistribution(next(site.folder.glob("lib/*.dist-info"))).requires
    assert set(map(Requirement, required)) == set(map(Requirement, locked.splitlines())), (
        f"run: uv export {options} > site_src/starter/libraries.txt"
    )
    environment = os.environ | {"PYTHONPATH": str(site.folder / "lib")}
    subprocess.run([sys.executable, "s/build.py", "build"], env=environment, check=True)
    assert "<h1>Test</h1>" in site.html("")


def test_requirements_that_a_new_site_cannot_write_are_named(site):
    (site.folder / "s").mkdir()
    (site.folder / "s/requirements.txt").touch()
    assert "needs the line ./vendor/hindsight.tar.gz" in site.ok("new", "site", "s").err


def test_a_chart_offers_its_table_data_and_a_spec_that_stands_alone(site):
    site.tiny().post('{{ figure("tile-map") }}')
    site.ok()
    assert "Pennsylvania D+4.0" in site.text("posts/post")
    data, spec = (site.out / name for name in re.findall(r"charts/[^\"]+", site.html("posts/post")))
    assert "Pennsylvania: D+4.0" in data.read_text()
    drawn = vl_convert.vega_to_svg(spec.read_text(), allowed_base_urls=[])
    assert ">PA</text>" in drawn and "var(--" not in drawn
