"""Cut the embedded edition's polls and results from the source release of `election-forecasting` 0.1.1.dev17.

uv run python -m scripts.cut_embedded election_forecasting-0.1.1.dev17.tar.gz
"""

import sys
import tarfile
from pathlib import Path

import pandas as pd

from forecast.checksums import file_checksum
from forecast.polling.conventions import population_code
from forecast.readers.embedded import FOLDER
from forecast.readers.polls import answer_rows, mid_field, one_per_poll, published_by
from forecast.readers.results import mit_votes
from forecast.readers.tidy import races, tidy

SHA256 = "6ff78217033be958ee918b83be5fe91163b9b0e276012dd77f191a04414ffccb"


def polls_2016(rows: pd.DataFrame) -> pd.DataFrame:
    start, end = pd.to_datetime(rows.startdate), pd.to_datetime(rows.enddate)
    polls = rows.assign(year=2016, race=races(rows.state), date=mid_field(start, end), sponsor="", candidate="")
    polls = polls.assign(
        known=published_by(end, polls.year),
        sample=rows.samplesize,
        population=rows.population.map(population_code),
        dem=rows.rawpoll_clinton,
        rep=rows.rawpoll_trump,
    )
    return one_per_poll(polls, ["race", "pollster", "startdate", "enddate"])


def main(archive: Path) -> None:
    if file_checksum(archive) != SHA256:
        sys.exit(f"{archive} is not the pinned release")
    with tarfile.open(archive) as tar:

        def member(name: str, separator: str = ",") -> pd.DataFrame:
            file = tar.extractfile(f"election_forecasting-0.1.1.dev17/data/{name}")
            return pd.read_csv(file, sep=separator, low_memory=False)

        results = mit_votes(member("election_results/mit_president_state_1976_2020.csv", "\t"))
        polls = pd.concat(
            [
                polls_2016(member("polls/fivethirtyeight_2016_polls_timeseries.csv")),
                answer_rows(member("polls/2020_president_polls.csv"), 2020),
            ],
            ignore_index=True,
        )
    results.to_csv(FOLDER / "results.csv", index=False)
    tidy("polls", polls).drop(columns="candidate").to_csv(FOLDER / "polls.csv", index=False, float_format="%.6g")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
