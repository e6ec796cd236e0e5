"""A rebuild gives what a cold build gives, does only the work that changed, and survives its cache."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
from support import ROOT, TINY_FORECAST, TINY_RESULTS, Site, needs_mirror, snapshot

from benchmarks.content import results
from forecast.elections import Election
from site_src.cache import store as cache
from site_src.figures.render import Renderer

SCRIPT = """import altair as alt, pathlib
def chart(data):
    size = int(pathlib.Path(__file__).with_name("size.txt").read_text())
    return alt.Chart(data).mark_point(size=size + {}).encode(x="a", y="b")
"""
PARAGRAPHS = [
    "Plain words.",
    "## A heading",
    "See [the anchor](/posts/anchor/) and [by file](anchor.md), or [by name]({% post_url anchor %}).",
    "[About](/about/), [scores](/president/2028/scorecard/), [2020](/president/2020/), [if](/president/2020/what-if/up/).",
    "![A picture](picture.svg)",
    '{{ table("rows.csv") }}',
    '{{ chart("plot.py", "A plot", data="rows.csv") }}',
    '{{ figure("electoral-bar", election="president-2028") }}',
    'The error was {{ election("president-2028").rmse }}.',
    '{% claim election("president-2028").missed %}We missed some.{% endclaim %}',
    'Wyoming: {{ election("president-2020").race("WY").predicted }}.',
    "As shown [@work].",
    "<script>x</script>",
    "Words {# and a\n\nnote #} <span hidden>unseen</span>.",
]
FOOTERS = [
    "Corrections are welcome.",
    "{{ posts | length }} posts, first {{ posts[0].title if posts }}",
    "{{ posts | map(attribute='html') | join | length }} letters",
    "{{ posts | map(attribute='file.body') | join | length }} typed",
    "{{ latest.label }} {{ latest.card.scores.rmse if latest.card }}",
    "{% import 'mine.html' as mine %}{{ mine.titles }}",
]


class Author:
    """Each `edit_` method makes one kind of change at random."""

    def __init__(self, site, seed):
        self.site, self.chance = site, random.Random(seed)
        site.tiny()
        site.write("templates/mine.html", "{% set titles = posts | map(attribute='title') | join %}")
        for edit in (self.edit_anchor, self.edit_settings, *[self.edit_post] * 4):
            edit()
        for name in self.files():
            site.write(name, self.files()[name])

    def edit(self):
        name = self.chance.choice([name for name in dir(self) if name.startswith("edit_")])
        getattr(self, name)()
        return name

    def pick(self, *choices):
        return self.chance.choice(choices)

    def put(self, name, text):
        """Under the old timestamp, or not at all."""
        path = self.site.content / name
        status = path.stat() if path.exists() else None
        path.unlink(missing_ok=True) if text is None else self.site.write(name, text)
        if status and text is not None:
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    def files(self):
        n = self.chance.randrange(1, 9)
        return {
            "posts/rows.csv": f"a,b\n1,{n}\n2,3\n",
            "posts/size.txt": f"{n}0",
            "posts/plot.py": SCRIPT.format(n),
            "posts/picture.svg": f"<svg>{n}</svg>",
            "works.bib": f"@book{{work, title={{Polls}}, year=200{n}}}",
            "forecasts/president-2028.mine.csv": TINY_FORECAST.replace("0.4", f"0.{n}"),
        }

    def edit_file(self):
        self.put(*self.pick(*self.files().items()))

    def edit_post(self):
        lines = [f"title: T{self.pick(1, 2)}", f"date: 2028-11-0{self.pick(1, 2, 3)}", "bibliography: works.bib"]
        lines += self.chance.sample(
            ["tags: a, b", "election: president-2028", "toc: true", "summery: x", "summary: S"], 2
        )
        body = "\n\n".join(self.chance.sample(PARAGRAPHS, 4))
        self.put(f"posts/p{self.pick(1, 2, 3, 4)}.md", "---\n{}\n---\n{}\n".format("\n".join(lines), body))

    def edit_words(self):
        post = self.pick(*sorted(self.site.content.glob("posts/*.md")))
        self.put(f"posts/{post.name}", f"{post.read_text()}\nMore.\n")

    def edit_away(self):
        self.put(f"posts/p{self.pick(1, 2, 3, 4)}.md", None)

    def edit_anchor(self):
        self.put("posts/anchor.md", f"---\ndraft: {self.pick('true', 'false')}\n---\nAnchor {self.pick(1, 2)}.")
        self.put(
            "pages/about.md", f"---\ntitle: About {self.pick(1, 2)}\ndraft: {self.pick('true', 'false')}\n---\nUs."
        )

    def edit_results(self):
        self.put("results/president-2028.csv", self.pick(None, TINY_RESULTS, "race,dem,rep\nPA,3,2\nGA,4,5\n"))

    def edit_earlier_results(self):
        count = f"race,dem,rep,reporting\nWY,{self.pick(7, 9)}0000,190000,{self.pick(50, 100)}\n"
        self.put(f"results/president-{self.pick(2016, 2020)}.csv", self.pick(None, count, count))

    def edit_polls(self):
        year = self.pick(2016, 2020)
        poll = f"WY,Acme,{year}-11-01,900,{self.pick(30, 40)},50\n" * self.pick(1, 2)
        self.put(f"polls/president-{year}.csv", f"race,pollster,end_date,sample_size,dem,rep\n{poll}")

    def edit_settings(self):
        more = self.pick("", "base_url = 'https://example.org/a/'\n", "description = 'Ours'\n")
        more += 'forecast_of_record = {president-2028 = "mine"}\n'
        more += f"[[scenarios]]\nname = 'up'\nelection = 'president-2020'\nshift_polls = {self.pick(1, 2)}\n"
        self.site.settings("president-2028", *self.pick([], [], ["president-2020"]), more=more)

    def edit_template(self):
        base = '{% extends "default/base.html" %}{% block footer %}' + self.pick(*FOOTERS) + "{% endblock %}"
        self.put("templates/base.html", self.pick(None, base, base, base))

    def edit_static(self):
        self.put("static/custom.css", self.pick(None, "a{}", "b{}"))

    def edit_output(self):
        (self.site.out / "index.html").write_text("changed by hand")
        (self.site.out / "stray.txt").write_text("added by hand")


def said(outcome):
    return sorted(line for line in outcome.err.splitlines() if line.startswith(("warning", "note")))


def built_elsewhere(site, shared_cache=None):
    """A copy has no earlier build. It may share the forecasts and drawings, which are kept by their inputs' hashes."""
    folder = Path(tempfile.mkdtemp(dir=site.folder))
    shutil.copytree(site.content, folder / "content")
    if shared_cache:
        (folder / ".hindsight-cache").symlink_to(shared_cache)
    with chdir(folder):
        outcome = Site(folder, site.capsys).ok()
    return snapshot(folder / "_site"), said(outcome)


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_a_rebuild_equals_a_cold_build(site, shared_cache, seed):
    author, edits = Author(site, seed), []
    site.ok()
    for _ in range(12):
        edits.append(author.edit())
        outcome = site.ok()
        assert (site.snapshot(), said(outcome)) == built_elsewhere(site, shared_cache), edits
    assert site.snapshot() == built_elsewhere(site)[0], edits


def test_after_any_edits_to_the_code_a_rebuild_equals_a_cold_build(site):
    code, chance = site.folder / "code", random.Random(0)
    for name in ("site_src", "forecast", "templates"):
        shutil.copytree(ROOT / name, code / name)
    shutil.copy(ROOT / "build.py", code)
    site.tiny().post('{{ figure("error-map") }} It was {{ rmse }}.')
    edits = [
        ("forecast/predictors/poll_average.py", "HALF_LIFE_DAYS = 14", "HALF_LIFE_DAYS = 140"),
        (
            "site_src/forecasts/desk.py",
            "return priors()",
            "return {name: 2 * value for name, value in priors().items()}",
        ),
        ("site_src/charts/spec.py", "dy=11.5", "dy=13"),
        ("site_src/project/words.py", "January February", "Jan Feb"),
        ("site_src/static/site.css", ":root", "html:root"),
        ("templates/base.html", "Skip to the content", "Skip"),
    ]

    def build(folder):
        subprocess.run([sys.executable, code / "build.py", "--content", site.content], cwd=folder, check=True)
        return snapshot(folder / "_site")

    site.write("posts/2028-01-05-early.md", "In winter.")
    before = build(site.folder)
    for name, old, new in chance.sample(edits, len(edits)):
        (code / name).write_text((code / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        after = build(site.folder)
        assert after != before, name
        before = after
    assert build(code) == before


@pytest.fixture
def rendered(monkeypatch):
    urls, page = [], Renderer.page
    monkeypatch.setattr(Renderer, "page", lambda *given, **more: urls.append(given[2]) or page(*given, **more))
    return urls


def test_an_edit_renders_only_the_pages_that_show_it(site, rendered):
    site.tiny().post("First.\n\nSecond.")
    site.post("Another.", "other")
    site.ok()
    for body, pages in (
        ("First.\n\nSecond.", set()),
        ("First.\n\nThird.", {"/posts/post/"}),
        ("Changed.", {"/posts/post/", "/", "/posts/", "/president/2028/", "/president/2028/scorecard/"}),
    ):
        rendered.clear()
        site.post(body)
        site.ok()
        assert set(rendered) - {""} == pages


@pytest.mark.parametrize(
    ("name", "reporting"), [("president-2020", 40), pytest.param("senate-2026", 100, marks=needs_mirror)]
)
def test_a_count_refits_no_model(site, monkeypatch, name, reporting):
    site.settings(name, mirror=name.startswith("senate"))
    site.write(
        "site.toml", (site.content / "site.toml").read_text().replace("compare = []", "compare = ['last-result']")
    )
    site.ok()
    monkeypatch.setattr("forecast.run.estimate", lambda *_: pytest.fail("a model was fitted"))
    site.write(f"results/{name}.csv", results(Election.parse(name), reporting))
    assert "moved:" in site.ok().err
    assert ("Provisional" in site.text(f"{name.replace('-', '/')}/scorecard")) == (reporting < 100)


def test_a_poll_refits_no_earlier_election(site, monkeypatch):
    before = site.ok("forecast", "president-2016").out
    site.write("polls/president-2020.csv", "race,pollster,end_date,dem,rep\nWY,Acme,2020-11-01,31,65\n")
    monkeypatch.setattr("forecast.run.estimate", lambda *_: pytest.fail("a model was fitted"))
    assert site.ok("forecast", "president-2016").out == before


def test_a_script_runs_again_only_if_something_that_it_read_has_changed(site, capsys):
    script = """import sys, pathlib, altair as alt
sys.path.insert(0, str(pathlib.Path(__file__).parent))
import my_words
sys.path.pop(0)
def chart(data):
    print("ran")
    return alt.Chart(data, title=my_words.TITLE).mark_point()
"""
    site.write("posts/plot.py", script)
    site.write("posts/my_words.py", "TITLE = 'Old'")
    site.post('{{ chart("plot.py", "A plot") }}', front="")
    assert site.ok().out == "ran\n"
    site.post('{{ chart("plot.py", "A plot") }} More.', front="")
    assert site.ok().out == ""
    site.write("posts/my_words.py", "TITLE = 'New'")
    assert site.ok().out == "ran\n"
    assert ">New<" in site.html("posts/post")
    site.write("posts/plot.py", f"import sqlite3\nsqlite3.connect(':memory:').close()\n{script}")
    assert [site.ok().out, site.ok().out] == ["ran\n"] * 2


@pytest.fixture
def blog(site):
    (site.folder / ".hindsight-cache").unlink()
    for number in range(12):
        site.post(f"Post {number}, {{{{ {number} * 2 }}}}.", f"p{number}", front="")
    return site


@pytest.mark.parametrize("seed", range(4))
def test_damaged_entries_are_made_again(blog, seed):
    chance = random.Random(seed)
    blog.ok()
    before = blog.snapshot()
    shutil.rmtree(blog.out)
    for entry in sorted(cache.FOLDER.glob("[!.]*")):
        content, at = entry.read_bytes(), chance.randrange(2, entry.stat().st_size)
        flipped = content[:at] + bytes([content[at] ^ 255]) + content[at + 1 :]
        entry.write_bytes(chance.choice([content, content, content, b"", content[:at], flipped]))
    blog.ok()
    assert blog.snapshot() == before


def test_the_cache_stays_within_its_bound(blog, monkeypatch):
    monkeypatch.setattr(cache, "SPARE_BYTES", 5 * cache.BLOCK_BYTES)
    blog.ok()
    needed = len(list(cache.FOLDER.iterdir()))
    for number in range(10):
        blog.post(f"Version {number}.", "p0", front="")
        blog.settings(more=f"description = '{number}'")
        blog.ok()
    assert len(list(cache.FOLDER.iterdir())) <= needed + 5


def test_builds_at_once_on_several_cores_give_what_one_gives_alone(blog):
    for number in range(150):
        blog.post("Some *words*.\n\n" * 100, f"more{number}", front="")
    environment = os.environ | {"HINDSIGHT_CORES": "3"}
    builds = [subprocess.Popen([sys.executable, ROOT / "build.py"], env=environment) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert blog.snapshot() == built_elsewhere(blog)[0]
    assert not list(blog.folder.glob("._site*"))


def test_a_build_says_where_its_time_went(blog):
    last = blog.ok().err.splitlines()[-1]
    assert re.fullmatch(r"built 16 pages in _site in [\d.]+ s \(reading [\d.]+, forecasts .*, output [\d.]+\)", last)
