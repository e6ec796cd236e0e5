"""Polls of presidential approval since 1937."""

import pandas as pd

from forecast.data.shapes import days, read, tidy
from forecast.sources.store import Files
from forecast.tables.approval import read_approval as approval_polls
from forecast.tables.polls.conventions import PUBLICATION_DAYS


def read_approval(files: Files) -> pd.DataFrame:
    # Which president a poll is about follows from its date; the file gives Trump and Biden one number.
    old = read(files["approval"]).drop_duplicates()
    old = old.assign(
        pollster=old.polling_institute.fillna("unnamed"),
        date=pd.to_datetime(old.poll_end),
        known=pd.to_datetime(old.poll_end) + days(PUBLICATION_DAYS),
        approve=old.approval,
        disapprove=old.disapproval,
    )
    new = tidy("approval", approval_polls(files["approval-2025"])[0])
    return tidy("approval", pd.concat([old, new], ignore_index=True))
