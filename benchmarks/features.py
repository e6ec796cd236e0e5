"""A campaign's features through the commands, the API and the preview, small and at ten times the size."""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks import content
from benchmarks.generators import HINDSIGHT, OURS, ROOT
from benchmarks.measure import Cost, measure, remove
from benchmarks.preview import save_to_reload
from benchmarks.sites import SHIPPED, edit, shipped_site, small_site
from benchmarks.work import Timings
from forecast.elections import Election, president
from forecast.elections.offices import OFFICES
from forecast.sources.feeds import FEEDS

LIVE, FIRST_DAY = Election("senate", 2028), date(2028, 10, 20)
PAST = president(2020)
UPDATE = """
from datetime import datetime
from site_src import cli
from site_src.project import clock
clock.now = lambda: datetime.fromisoformat("{day}T15:00Z")
sys.argv[1:] = ["update"]
cli.main()
"""
MODEL = """
def estimate(view):
    polls = view.polls
    polled = (100 * polls.dem / (polls.dem + polls.rep)).groupby(polls.race).mean()
    return polled.reindex(view.races).fillna(50) + {shift}
"""
MODEL_SETTINGS = '[[models]]\nname = "mine"\nfunction = "models/mine.py:estimate"\noffices = ["president"]\n'
NOTEBOOK = """
import hindsight
site = hindsight.Site("content")
forecast = site.forecast("president-2020", {which})
forecast.races, forecast.draws(), forecast.score(), forecast.figure("error-map").html, site.polls("president-2020")
"""


def live(root: Path) -> Timings:
    for count in (500, 5_000):
        feed, size = root / f"feed-{count}.csv", f"{count:,} polls in a feed"
        with _serving(root) as address:
            urls = "".join(f'{name} = "{f"{address}/{feed.name}" * (name == "senate-polls")}"\n' for name in FEEDS)
            folder = small_site(root / str(count), str(LIVE), sources=True, settings=f"[feeds]\n{urls}")
            polls = content.feed(LIVE, count, FIRST_DAY)
            for day, which in ((FIRST_DAY, "first"), (FIRST_DAY + timedelta(1), "next day's")):
                content.write(feed, polls)
                yield f"{size}, {which} `update`", OURS.name, _python(UPDATE.format(day=day), folder)
                yield f"{size}, {which} build", OURS.name, measure(HINDSIGHT, folder)
                polls += content.feed(LIVE, count // 100, day, days=1).partition("\n")[2]


def cycle(root: Path) -> Timings:
    """The whole site, covering all four offices on one ballot."""
    folder, elections = shipped_site(root / "site", sources=True), [Election(one, LIVE.year) for one in OFFICES]
    feeds = {f"{one.office}-polls": one for one in elections}
    with _serving(root) as address:
        urls = "".join(f'{name} = "{f"{address}/{name}" * (name in feeds)}"\n' for name in FEEDS)
        content.write(path := folder / "content/site.toml", f"{path.read_text(encoding='utf-8')}[feeds]\n{urls}")
        for day in (FIRST_DAY, FIRST_DAY + timedelta(1)):
            for name, election in feeds.items():
                newer = content.feed(election, 5, day, days=1).partition("\n")[2] * (day > FIRST_DAY)
                content.write(root / name, content.feed(election, 500, FIRST_DAY) + newer)
            update = _python(UPDATE.format(day=day), folder)
            if day == FIRST_DAY:
                remove(folder, OURS.products)
                yield "a live cycle, cold", OURS.name, measure(HINDSIGHT, folder)
    build = measure(HINDSIGHT, folder)
    both = Cost(update.wall + build.wall, update.cpu + build.cpu, max(update.megabytes, build.megabytes))
    yield "a live cycle, next day's `update` and build", OURS.name, both
    for which, reporting in (("first", 30), ("later", 40)):
        for election in elections:
            _next_count(folder, election, iter([reporting]))
            yield f"a live cycle, {which} count of {election}", OURS.name, measure(HINDSIGHT, folder)


def night(root: Path) -> Timings:
    """The House has twelve times the races of the Senate."""
    for election in (LIVE, Election("house", LIVE.year)):
        folder, size = small_site(root / election.office, str(election)), f"a new count of {election}"
        (frozen := folder / "content/forecasts").mkdir()
        for path in SHIPPED.glob(f"forecasts/{election}.*"):
            shutil.copy(path, frozen)
        count = partial(_next_count, folder, election, iter(range(30, 100, 10)))
        count()
        measure(HINDSIGHT, folder)
        count()
        yield f"{size}, build", OURS.name, measure(HINDSIGHT, folder)
        count()
        yield f"{size}, `--given-results`", OURS.name, _command(f"forecast {election} --given-results", folder)
        yield f"{size}, save to reload", OURS.name, save_to_reload(folder, count, rounds=3)


def draws(root: Path) -> Timings:
    for count in (4_000, 40_000):
        folder, size = small_site(root / str(count), str(PAST)), f"{count:,} imported draws"
        file = content.write(folder / f"content/forecasts/{PAST}.mine.draws.csv", content.draws(PAST, count))
        post = content.write(OURS.post(folder, 1), content.front_matter(1) + content.prose(1))
        for work, run in (
            ("`score`", partial(measure, [*HINDSIGHT, "score", str(PAST), "--forecast", str(file)])),
            ("API", partial(_python, NOTEBOOK.format(which='forecast="mine"'))),
            ("build", partial(measure, HINDSIGHT)),
        ):
            remove(folder, OURS.products)
            yield f"{size}, {work}, cold", OURS.name, run(folder)
        edit(post)
        yield f"{size}, one post edited", OURS.name, measure(HINDSIGHT, folder)
        yield f"{size}, save to reload", OURS.name, save_to_reload(folder, partial(edit, post))


def model(root: Path) -> Timings:
    for count in (2_000, 20_000):
        folder, size = _polled(root, count, MODEL_SETTINGS), f"a model in Python of {count:,} polls"
        path = folder / "content/site.toml"
        content.write(path, f'{path.read_text(encoding="utf-8")}[forecast_of_record]\n{PAST} = "mine"\n')
        change = partial(_next_model, folder, iter(range(9)))
        change()
        yield f"{size}, `forecast`, cold", OURS.name, _command(f"forecast {PAST} --model mine", folder)
        measure(HINDSIGHT, folder)
        change()
        yield f"{size}, edited, build", OURS.name, measure(HINDSIGHT, folder)
        change()
        yield f"{size}, edited, API", OURS.name, _python(NOTEBOOK.format(which='model="mine"'), folder)
        yield f"{size}, save to reload", OURS.name, save_to_reload(folder, change, rounds=1)


def api(root: Path) -> Timings:
    for count in (2_000, 20_000):
        folder = _polled(root, count)
        for which in ("cold", "again"):
            yield f"the API with {count:,} polls, {which}", OURS.name, _python(NOTEBOOK.format(which=""), folder)


def _polled(root: Path, count: int, settings: str = "") -> Path:
    folder = small_site(root / str(count), str(PAST), settings=settings)
    content.write(folder / f"content/polls/{PAST}.csv", content.polls(PAST, count))
    return folder


def _next_count(folder: Path, election: Election, reporting: Iterator[int]) -> None:
    content.write(folder / f"content/results/{election}.csv", content.results(election, next(reporting)))


def _next_model(folder: Path, tenths: Iterator[int]) -> None:
    content.write(folder / "content/models/mine.py", MODEL.format(shift=next(tenths) / 10))


def _command(line: str, folder: Path) -> Cost:
    return measure([*HINDSIGHT, *line.split()], folder)


def _python(code: str, folder: Path) -> Cost:
    return measure([sys.executable, "-c", f"import sys\nsys.path.insert(0, {str(ROOT)!r}){code}"], folder)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests would break up the table."""


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
