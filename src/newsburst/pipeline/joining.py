"""A user's own frame, with the event and the story of each row."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.report.labels import LABELS, beside_labels, labels_of
from newsburst.sources.in_memory import posts_by_row
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import is_frame


def with_labels(frame: Any, reading: ReadOptions, joined: pl.DataFrame, events: Sequence[Event]) -> Any:
    """The rows are read as the run read them, and known by their content, so their index plays no part."""
    if not is_frame(frame):
        kind = type(frame).__name__
        raise UsageError(f"Cannot label a {kind}; give a pandas or Polars frame, or detect with posts_out.")
    if isinstance(frame, pl.LazyFrame):
        return with_labels(frame.collect(), reading, joined, events).lazy()
    labels = labels_of(posts_by_row(frame, reading, need_time=True), joined, events)
    renamed = {name: beside_labels(name, frame.columns) for name in LABELS if name in frame.columns}
    if isinstance(frame, pl.DataFrame):
        return frame.rename(renamed).hstack(labels)
    import pandas as pd

    # As text even where all are missing, or a merge on them would fail.
    columns = {name: pd.array(labels[name].to_list(), "string") for name in LABELS}
    return frame.rename(columns=renamed).assign(**columns)
