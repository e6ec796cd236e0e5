"""A rebuild gives what a cold build gives."""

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
from support import ROOT, TINY_FORECAST, TINY_RESULTS, Site, snapshot

from site_src.figures.render import Renderer

SCRIPT = """import altair as alt, pathlib
def chart(data):
    size = int(pathlib.Path(__file__).with_name("size.txt").read_text())
    return alt.Chart(data).mark_point(size=size + {}).encode(x="a", y="b")
"""
FOOTERS = [
    "Corrections are welcome.",
    "{{ posts | length }} posts, first {{ posts[0].title if posts }}",
    "{{ posts | map(attribute='html') | join | length }} letters",
    "{{ posts | map(attribute='file.body') | join | length }} typed",
    "{{ latest.label }} {{ latest.card.scores.rmse if latest.card }}",
    "{% import 'mine.html' as mine %}{{ mine.titles }}",
]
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


def test_a_count_remakes_only_the_pages_that_show_it_though_it_opens_the_next_election(made_up_site, monkeypatch):
    site, made, render = made_up_site.settings("president-2020", "senate-2020", "senate-2028"), [], Renderer.page
    settings = site.content / "site.toml"
    settings.write_text(settings.read_text().replace("compare = []", 'compare = ["last-result"]'))
    site.ok("freeze", "senate-2028")
    site.ok()
    monkeypatch.setenv("HINDSIGHT_CORES", "1")
    monkeypatch.setattr(Renderer, "page", lambda *given, **more: made.append(given[2]) or render(*given, **more))
    site.write("results/senate-2028.csv", "race,dem,rep,reporting\nOH,500,400,30\n")
    site.ok()
    assert {"/senate/2028/", "/record/"} <= set(made)
    assert not [url for url in made if url.startswith(("/president/", "/senate/2020/oh", "/models/", "/search/"))]
    assert site.snapshot() == built_elsewhere(site, site.folder / ".hindsight-cache")[0]


def test_after_any_edits_to_the_code_a_rebuild_equals_a_cold_build(site):
    code, chance = site.folder / "code", random.Random(0)
    for name in ("site_src", "forecast", "templates"):
        shutil.copytree(ROOT / name, code / name)
    shutil.copy(ROOT / "build.py", code)
    site.tiny().post('{{ figure("error-map") }} It was {{ rmse }}.')
    edits = [
        ("forecast/predictors", "HALF_LIFE_DAYS = 14", "HALF_LIFE_DAYS = 140"),
        ("site_src/forecasts", "engine.priors.priors()", "dict.fromkeys(engine.priors.priors(), 9.0)"),
        ("site_src/charts", "dy=11.5", "dy=13"),
        ("site_src/project", "January February", "Jan Feb"),
        ("site_src/static", ".trend .faint", ".trend polyline.faint"),
        ("templates", "Skip to the content", "Skip"),
    ]

    def edit(folder, old, new):
        files = (path for path in (code / folder).rglob("*") if path.suffix in (".py", ".css", ".html"))
        [path] = [path for path in files if old in path.read_text(encoding="utf-8")]
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def build(folder):
        subprocess.run([sys.executable, code / "build.py", "--content", site.content], cwd=folder, check=True)
        return snapshot(folder / "_site")

    site.write("posts/2028-01-05-early.md", "In winter.")
    before = build(site.folder)
    for folder, old, new in chance.sample(edits, len(edits)):
        edit(folder, old, new)
        after = build(site.folder)
        assert after != before, old
        before = after
    assert build(code) == before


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
