"""Polls of presidential approval since 1937."""

import pandas as pd

from forecast.polling.conventions import PUBLICATION_DAYS
from forecast.readers.tidy import days, read, tidy
from forecast.sources.store import Files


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
    new = read(files["approval-2025"])
    new = new.assign(
        date=pd.to_datetime(new.end_date, format="%m/%d/%y"),
        listed=pd.to_datetime(new.created_at.str.split().str[0], format="%m/%d/%y"),
    )
    new = new.groupby("poll_id").agg(
        pollster=("pollster", "first"),
        date=("date", "max"),
        known=("listed", "max"),
        approve=("yes", "mean"),
        disapprove=("no", "mean"),
    )
    return tidy("approval", pd.concat([old, new.assign(known=new.known.clip(lower=new.date))], ignore_index=True))
