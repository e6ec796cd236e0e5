"""Tiny sites, and what several test files share."""

import html
import io
import json
import re
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from forecast.data import READERS, Data
from forecast.data.additions import read_all_results, read_declarations, read_polls_and_data
from forecast.data.knowledge import known_of
from forecast.data.shapes import SHAPES
from forecast.elections import Election
from forecast.records.options import Options
from forecast.sources.registry import registry
from forecast.sources.store import downloads_folder
from forecast.tables.known import Known
from site_src.cli import run
from site_src.project.inventory import needed_sources
from site_src.project.read_settings import read_settings
from site_src.project.settings import ModelSettings

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
FORMAT_1 = FIXTURES / "frozen-format-1.json"
QUICK = Options(draws=2000)
OWN_MODEL = ModelSettings(
    name="own", regressor="ExtraTreesRegressor", predictors=["poll_share", "approval"], parameters={"n_estimators": 5}
).model

MIRROR = (ROOT / "content" / read_settings(ROOT / "content").mirrors[0]).resolve()
DOWNLOADS = downloads_folder()  # read now, before conftest.py hides it from the sites under test
SOURCE_FOLDERS = [MIRROR, DOWNLOADS]
SOURCES = list(registry().values())
HAS_SOURCES = all(any((folder / source.path).is_file() for folder in SOURCE_FOLDERS) for source in SOURCES)
NO_SOURCES = "needs the real sources; `uv run build.py fetch` downloads them"
needs_sources = pytest.mark.skipif(not HAS_SOURCES, reason=NO_SOURCES)
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the first is quickest
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

# Made-up figures: a three-state forecast of 2028 and a finished count to score it on.
TINY_FORECAST = (
    "race,dem_share,dem_win_prob,lo,hi,interval_level\nPA,52,0.8,49,55,0.8\nGA,49,0.4,46,52,0.8\nTX,45,0.1,42,48,0.8\n"
)
TINY_RESULTS = "race,dem,rep,winner\nPA,3400000,3600000,rep\nGA,2550000,2450000,dem\nTX,4400000,5600000,rep\n"
TABLE_NAMES = [name for readers in READERS.values() for name in readers]
KNOWN = Known(
    candidates={
        "OH": {"adler": "dem", "baker": "rep"},
        "NE": {"cole": "ind", "drake": "rep"},
        "NE-S": {"east": "dem", "ford": "rep"},
    },
    usual_share={"CA": 64, "NY": 61, "PA": 50, "TX": 46, "WY": 27},
)


def published_file(name):
    """A real file by its name or the end of its path. Some are not sources, so only the mirror has them."""
    found = next((path for folder in SOURCE_FOLDERS for path in folder.rglob(name)), None)
    return found or pytest.skip(f"needs {name} in the mirror or among the downloads")


def backtest_errors(site, data, office, model, since):
    """Predicted minus actual, in every race that has both. Districts of a presidential race are left out."""
    rows = pd.read_csv(io.StringIO(site.ok("backtest", "--office", office, "--model", model).out))
    errors = []
    for year, races in rows[rows.year.between(since, 2024)].dropna(subset="dem_share").groupby("year"):
        election = Election(office, year)
        results = data.final_results(election)
        errors += [
            row.dem_share - results[row.race].share
            for row in races.itertuples()
            if results[row.race].share is not None and not election.scored_apart(row.race)
        ]
    return np.array(errors)


def root_mean_square(errors):
    return np.sqrt(np.mean(errors**2))


def needed_by(site):
    """The sources that `fetch` would bring for it."""
    return needed_sources(read_settings(site.content))


def forbid_fitting(monkeypatch):
    monkeypatch.setattr("forecast.run.estimate", lambda *_: pytest.fail("a model was fitted"))


def with_tables(data, **changed):
    return Data(data.files, tables={name: data.table(name) for name in TABLE_NAMES} | changed)


def with_files(data, content, files):
    """`data` with an author's files, which are given by their paths in the folder `content`."""
    for name, text in files.items():
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_text(text, encoding="utf-8")
    declared, _ = read_declarations(content, partial(known_of, data))

    def known(election):
        return known_of(data, election).with_declarations(election, declared)

    additions, _ = read_polls_and_data(content, known, lambda code: {})
    return data.with_additions(replace(additions, results=read_all_results(content, known)[0], declared=declared))


def as_javascript(text):
    """JSON as a browser would write it again, with `1.0` as `1`."""
    whole = json.loads(text, parse_float=lambda number: int(float(number)) if float(number) % 1 == 0 else float(number))
    return json.dumps(whole, separators=(",", ":"))


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class Site:
    def __init__(self, folder, capsys, mirrors=()):
        self.folder, self.capsys, self.mirrors = folder, capsys, list(map(str, mirrors))
        self.content, self.out = folder / "content", folder / "_site"

    def write(self, name, text):
        path = self.content / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def settings(self, *elections, more=""):
        mirrors = f"mirrors = {self.mirrors}\n" if self.mirrors else ""
        self.write(
            "site.toml", f'title = "Test"\nelections = {list(elections)}\ndraws = 2000\ncompare = []\n{mirrors}{more}'
        )
        return self

    def tiny(self, results=TINY_RESULTS):
        self.settings("president-2028", more='forecast_of_record = {president-2028 = "mine"}\n')
        self.write("forecasts/president-2028.mine.csv", TINY_FORECAST)
        if results:
            self.write("results/president-2028.csv", results)
        return self

    def post(self, body, name="post", front="election: president-2028\n"):
        return self.write(f"posts/{name}.md", f"---\ntitle: A post\ndate: 2028-11-10\n{front}---\n{body}\n")

    def run(self, *arguments):
        self.capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *self.capsys.readouterr())

    def ok(self, *arguments):
        outcome = self.run(*arguments)
        assert outcome.status == 0, outcome.err
        return outcome

    def fails(self, *arguments):
        outcome = self.run(*arguments)
        assert outcome.status == 1, outcome.err
        return outcome.err

    def score(self, *arguments):
        return json.loads(self.ok("score", *arguments, "--json").out)

    def html(self, url):
        return (self.out / url / "index.html").read_text(encoding="utf-8")

    def text(self, url):
        return page_text(self.html(url))

    def holding(self, words):
        """The published files that hold them, a copied library aside."""
        files = self.snapshot().items()
        return [name for name, content in files if words.encode() in content and not name.startswith("static/vendor/")]

    def snapshot(self):
        return snapshot(self.out)


def page_text(markup):
    body = re.sub(r"(?s)<svg.*?</svg>", "", markup.partition("<main")[2].partition("</main>")[0])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</(td|th|dt|dd)>|<small>", " ", body))).split())


def text_at(built, url):
    return page_text((built / url / "index.html").read_text(encoding="utf-8"))


def snapshot(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def served(translate):
    """A loopback server that answers each path with the file that `translate` gives."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(translate(path))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def scrambled_after(data, day):
    """Half of every table's later rows are deleted, and the figures in the rest are replaced."""
    random, tables = np.random.default_rng(1), {}
    for name in TABLE_NAMES:
        table = data.table(name).copy()
        later = table.known > pd.Timestamp(day)
        for column in (column for column, kind in SHAPES[name].columns.items() if kind == "float"):
            table.loc[later, column] = random.uniform(1, 49, later.sum())
        for column in table.columns.intersection(["winner", "side"]):
            table.loc[later, column] = "other"
        for column in table.columns.intersection(["name", "winner_name", "winner_key", "dems", "reps"]):
            table.loc[later, column] = "scrambled"
        tables[name] = table[~later | (random.random(len(table)) < 0.5)]
    return with_tables(data, **tables)
