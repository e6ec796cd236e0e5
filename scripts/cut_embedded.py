"""Cut the embedded edition's polls and results from the source release of `election-forecasting` 0.1.1.dev17.

uv run python -m scripts.cut_embedded election_forecasting-0.1.1.dev17.tar.gz
"""

import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from forecast.data.published.embedded import FOLDER
from forecast.data.published.polls import listed_polls, one_per_poll, published_by, questions_in
from forecast.data.published.results import counted_votes
from forecast.data.shapes import tidy
from forecast.files.checksums import file_checksum

SHA256 = "6ff78217033be958ee918b83be5fe91163b9b0e276012dd77f191a04414ffccb"


def polls_2016(path: Path) -> pd.DataFrame:
    polls = questions_in(path, "president", [2016])
    polls = polls.assign(known=published_by(polls.end, polls.year), sponsor="")
    return one_per_poll(polls, ["race", "pollster", "start", "end"])


def main(archive: Path) -> None:
    if file_checksum(archive) != SHA256:
        sys.exit(f"{archive} is not the pinned release")
    with tarfile.open(archive) as tar, TemporaryDirectory() as folder:
        tar.extractall(folder, filter="data")
        data = Path(folder, "election_forecasting-0.1.1.dev17/data")
        results = counted_votes(data / "election_results/mit_president_state_1976_2020.csv", range(1976, 2024, 4))
        polls = pd.concat(
            [
                polls_2016(data / "polls/fivethirtyeight_2016_polls_timeseries.csv"),
                listed_polls(data / "polls/2020_president_polls.csv", "president", [2020]),
            ],
            ignore_index=True,
        )
    results.to_csv(FOLDER / "results.csv", index=False)
    polls = tidy("polls", polls.assign(candidate="")).drop(columns=["candidate", "poll_id", "sample_assumed"])
    polls.to_csv(FOLDER / "polls.csv", index=False, float_format="%.6g")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
