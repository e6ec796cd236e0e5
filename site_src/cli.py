"""The command line. Each command's code is imported only when it runs, so that `--help` is instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from datetime import date
from importlib import import_module
from pathlib import Path

from forecast.errors import HindsightError
from forecast.models import DEFAULT_MODEL, MODELS
from site_src.build.memory import collect_garbage_rarely
from site_src.project.report import say


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a date. Write it like 2024-10-01.") from None


def _build_options(parser: argparse.ArgumentParser) -> None:
    unset = argparse.SUPPRESS  # so that an option given before the command's name survives
    parser.add_argument("--out", type=Path, default=unset, metavar="DIR", help="where to build (default: _site)")
    parser.add_argument("--base-url", default=unset, metavar="URL", help="where the site will be served")
    parser.add_argument("--strict", action="store_true", default=unset, help="fail on a warning or a missing source")
    parser.add_argument("--drafts", action="store_true", default=unset, help="build drafts too")


def make_parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--content", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="(default: content)")
    parser = argparse.ArgumentParser(
        description="Forecast US elections, publish the forecast, and answer for it.", parents=[common]
    )
    _build_options(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, summary: str, group: argparse._SubParsersAction[argparse.ArgumentParser] = commands
    ) -> argparse.ArgumentParser:
        return group.add_parser(name, help=summary, description=summary, parents=[common])

    election, models = (
        "for example president-2020, senate-2028, house-2018 or governor-2027",
        f"{', '.join(name for name in MODELS if not MODELS[name].parent)}, a variant or your own",
    )
    _build_options(command("build", "build the site (the default)"))
    serve = command("serve", "preview the site, drafts included, and rebuild it on every save")
    serve.add_argument("--port", type=int, default=8000, help="(default: 8000; 0 takes any free one)")
    command("fetch", "download the pinned sources that this site needs")
    for name, summary in (("forecast", "print one forecast as CSV"), ("freeze", "store a forecast for good")):
        one = command(name, summary)
        one.add_argument("election", help=election)
        one.add_argument("--model", default=DEFAULT_MODEL, help=models)
        one.add_argument("--as-of", type=_day, metavar="DATE", help="use only what was known by this day")
        if name == "freeze":
            one.add_argument("--forecast", metavar="NAME", help="freeze the imported forecast of this name")
        else:
            one.add_argument("--given-results", action="store_true", help="given the calls and counts in results/")
    update = command("update", "download the feeds, and record today's forecast of each coming election")
    update.add_argument("feeds", nargs="*", metavar="FEED", help="(default: all)")

    backtest = command("backtest", "print a forecast of every past election as CSV")
    backtest.add_argument("--office", help="president, senate, house or governor (default: every office)")
    backtest.add_argument("--model", default=DEFAULT_MODEL, help=models)

    score = command("score", "print a forecast's scorecard")
    score.add_argument("election", help=election)
    which = score.add_mutually_exclusive_group()
    which.add_argument("--model", help=f"{models} (default: the forecast of record)")
    which.add_argument("--forecast", type=Path, metavar="FILE", help="a forecast made elsewhere")
    score.add_argument("--results", type=Path, metavar="FILE", help="in place of the content folder's results")
    score.add_argument("--json", action="store_true", help="print JSON")

    inspect = command("inspect", "say how a table is read: its columns, the rows used, and the rows set aside")
    inspect.add_argument("file", type=Path, metavar="FILE")
    inspect.add_argument("--election", help=f"{election} (default: the start of the file's name)")
    inspect.add_argument(
        "--kind",
        choices=("results", "polls", "forecast", "candidates", "districts", "data"),
        help="(default: from its folder or headings)",
    )

    kinds = command("new", "start a site, a post or a reflection").add_subparsers(dest="what", required=True)
    command("site", "make DIR/content, ready to build", kinds).add_argument("folder", type=Path, metavar="DIR")
    command("post", "start a post", kinds).add_argument("title")
    reflection = command("reflection", "draft a reflection whose numbers are live", kinds)
    reflection.add_argument("election", help=election)
    reflection.add_argument("--forecast", metavar="NAME", help="an imported forecast (default: the one of record)")
    return parser


def run(arguments: Sequence[str]) -> int:
    defaults = argparse.Namespace(content=Path("content"), out=Path("_site"), base_url=None, strict=False, drafts=False)
    options = make_parser().parse_args(arguments, defaults)
    try:
        return import_module(f"site_src.commands.{options.command or 'build'}").run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
    except HindsightError as error:
        say(f"error: {error}")
    except OSError as error:
        say(
            f"error: {error.filename}: {error.strerror}. Check the path and its permissions."
            if error.filename
            else f"error: {error}"
        )
    except MemoryError:
        say("error: there is not enough memory. Lower `draws` in site.toml, or set HINDSIGHT_CORES=1.")
    except KeyboardInterrupt:
        return 130
    return 1


def main() -> None:
    # Our matrices are small: threads slow them down, and would let the number of cores change the last digit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    collect_garbage_rarely()
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search it all for cycles as it exits
    sys.exit(status)
