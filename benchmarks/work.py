"""The work that is timed, in groups. Each yields a name for the work, who did it, and what it cost."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from urllib.request import urlopen

from benchmarks import content
from benchmarks.generators import HINDSIGHT, HUGO, MKDOCS, OURS, PELICAN, QUARTO, ROOT, Generator
from benchmarks.measure import Cost, environment, measure, remove, typical
from forecast.elections import Election
from site_src.project.read_settings import read_settings

Timings = Iterator[tuple[str, str, Cost]]
ROUNDS = 5
SHIPPED = ROOT / "content"
MIRRORS = [str(folder.resolve()) for folder in read_settings(SHIPPED).mirror_folders(SHIPPED) if folder.is_dir()]
COUNTS = {
    "first House count": ("house-2026", 40),
    "later House count": ("house-2026", 70),
    "final House count": ("house-2026", 100),
    "first presidential count": ("president-2028", 40),
    "final presidential count": ("president-2028", 100),
}


def _installed(*generators: Generator) -> list[Generator]:
    for missing in (one for one in generators if not shutil.which(one.command[0])):
        print(f"{missing.name} is not on the PATH, so it is left out", file=sys.stderr)
    return [one for one in generators if shutil.which(one.command[0])]


def _cold(generator: Generator, folder: Path, *arguments: str) -> Cost:
    remove(folder, generator.products)
    return measure([*generator.command, *arguments], folder)


def _edit(post: Path) -> Path:
    return content.write(post, f"{post.read_text(encoding='utf-8')}\nOne more sentence, at {time.time_ns()}.\n")


def _edited(generator: Generator, folder: Path, post: Path) -> Cost:
    """Quarto is told which file changed."""
    only = [str(post.relative_to(folder))] if generator is QUARTO else []
    _edit(post)
    return measure([*generator.command, *only], folder)


def _in_turns(work: str, generators: Sequence[Generator], run: Callable[[Generator], Cost]) -> Timings:
    """Round by round, so that a busy spell falls on all alike."""
    rounds = [[run(generator) for generator in generators] for _ in range(ROUNDS)]
    for generator, costs in zip(generators, zip(*rounds, strict=True), strict=True):
        yield work, generator.name, typical(costs)


def _site(folder: Path, sources: bool, settings: str = "") -> Path:
    """The shipped content or, given `settings`, a site of those alone."""
    if not settings:
        shutil.copytree(SHIPPED, folder / "content")
    text = f'title = "Benchmark"\nmirrors = []\n{settings}' if settings else (SHIPPED / "site.toml").read_text("utf-8")
    content.write(
        folder / "content/site.toml", re.sub("mirrors = .*", lambda _: f"mirrors = {MIRRORS * sources}", text)
    )
    return folder


def posts(root: Path) -> Timings:
    generators = _installed(OURS, MKDOCS, PELICAN, HUGO)
    for generator in generators:
        _cold(generator, generator.lay_out(root / generator.name, 200))  # to warm the disk
    yield from _in_turns("200 posts, cold", generators, lambda one: _cold(one, root / one.name))
    yield from _in_turns(
        "200 posts, one edited", generators, lambda one: _edited(one, root / one.name, one.post(root / one.name, 77))
    )
    yield "200 posts, save to reload", OURS.name, _save_to_reload(root / OURS.name, OURS.post(root / OURS.name, 77))


def charts(root: Path) -> Timings:
    generators = _installed(OURS, QUARTO)
    for generator in generators:
        _cold(generator, generator.lay_out(root / "warm-up" / generator.name, 1, charts=True))
        yield "20 charts, cold", generator.name, _cold(generator, generator.lay_out(root / generator.name, 20, True))
    yield from _in_turns(
        "20 charts, one post edited",
        generators,
        lambda one: _edited(one, root / one.name, one.post(root / one.name, 7)),
    )
    script = root / OURS.name / OURS.posts / "chart-7.py"
    content.write(script, script.read_text(encoding="utf-8").replace("mark_point", "mark_circle"))
    yield "20 charts, one script edited", OURS.name, measure(HINDSIGHT, root / OURS.name)


def site(root: Path) -> Timings:
    folder = _site(root, sources=True)
    yield "whole site, cold", OURS.name, _cold(OURS, folder)
    post = folder / "content/posts/2020-right-winner-wrong-margin.md"
    yield from _in_turns("whole site, one post edited", [OURS], lambda one: _edited(one, folder, post))
    yield "whole site, save to reload", OURS.name, _save_to_reload(folder, post)
    for work, (name, reporting) in COUNTS.items():
        content.write(folder / f"content/results/{name}.csv", content.results(Election.parse(name), reporting))
        yield f"whole site, {work}", OURS.name, measure(HINDSIGHT, folder)
    final = folder / "content/results/president-2028.csv"
    content.write(final, final.read_text(encoding="utf-8").replace("01,", "02,"))
    yield "whole site, that count amended", OURS.name, measure(HINDSIGHT, folder)


def commands(root: Path) -> Timings:
    small, large = _site(root / "small", sources=False), _site(root / "large", sources=True)
    for line in ("--help", "new site fresh", "new post Fresh"):
        yield f"`{line}`", OURS.name, _cold(OURS, small, *line.split())
    lines = [
        *((small, "embedded", f"{name} president-2020") for name in ("forecast", "score", "freeze", "new reflection")),
        (small, "embedded", "backtest"),
        (small, "embedded", "build"),
        *((large, "sources", f"{name} house-2024") for name in ("forecast", "score", "freeze")),
        (large, "sources", "backtest"),
    ]
    for folder, edition, line in lines:
        yield f"`{line}`, {edition}, cold", OURS.name, _cold(OURS, folder, *line.split())
        remove(folder, ["content/forecasts"] if line.startswith("freeze") else [])
        if not line.startswith("new"):
            yield f"`{line}`, {edition}, again", OURS.name, measure([*HINDSIGHT, *line.split()], folder)
        remove(folder, ["content/forecasts"] if line.startswith("freeze") else [])


def scaling(root: Path) -> Timings:
    for size, times in (("usual", 1), ("ten times", 10)):
        blog = OURS.lay_out(root / f"posts-{times}", 200 * times)
        yield f"posts, cold, {size}", OURS.name, _cold(OURS, blog)
        yield f"posts, one edited, {size}", OURS.name, _edited(OURS, blog, OURS.post(blog, 77))
        polled = _site(root / f"polls-{times}", False, 'elections = ["president-2020"]\ncompare = []')
        polls = content.polls(Election.parse("president-2020"), 20_000 * times)
        content.write(polled / "content/polls/president-2020.csv", polls)
        yield f"polls, {size}", OURS.name, _cold(OURS, polled)
        drawn = _site(
            root / f"draws-{times}", True, f'elections = ["house-2018"]\ncompare = []\ndraws = {40_000 * times}'
        )
        yield f"draws, {size}", OURS.name, _cold(OURS, drawn)


def tests(root: Path) -> Timings:
    yield "the test suite", OURS.name, measure([sys.executable, "-m", "pytest", "-q", f"--basetemp={root}"], ROOT)


def _save_to_reload(folder: Path, post: Path) -> Cost:
    """Until the preview names a new build. Only the wall time is taken."""
    command = [*HINDSIGHT, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=environment(folder), stderr=subprocess.PIPE, text=True) as server:
        said = server.stderr
        assert said
        address = next(word for line in said for word in line.split() if word.startswith("http"))

        def build() -> bytes:
            with urlopen(f"{address}.build") as answer:
                return answer.read()

        next(line for line in said if line.startswith(("built", "error")))
        waits = []
        for _ in range(ROUNDS):
            time.sleep(0.5)
            before, started = build(), time.perf_counter()
            _edit(post)
            while build() == before:
                time.sleep(0.02)
            waits.append(Cost(time.perf_counter() - started, 0, 0))
        server.terminate()
    return typical(waits)


GROUPS = {group.__name__: group for group in (posts, charts, site, commands, scaling, tests)}
