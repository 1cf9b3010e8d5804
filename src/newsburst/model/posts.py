"""The table in which posts travel."""

from datetime import UTC, datetime, timedelta, tzinfo

import numpy as np
import polars as pl
from numpy.typing import NDArray

# As a number, a post's time counts microseconds from the epoch.
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)

POST_SCHEMA = pl.Schema(
    {
        "id": pl.String(),
        "time": pl.Datetime("us", "UTC"),
        "text": pl.String(),
        # The rest are null where the source does not say.
        "author": pl.String(),
        "link": pl.String(),
        "lang": pl.String(),
        "repost": pl.Boolean(),
        "reply": pl.Boolean(),
        "mentions": pl.List(pl.String()),
        "hashtags": pl.List(pl.String()),
        "urls": pl.List(pl.String()),
    }
)

# Marks the user's own columns, which ride along when the input rows are to be written back.
INPUT_PREFIX = "input."
# An article's title rides along in the same way.
TITLE = INPUT_PREFIX + "title"


def moment(time: int, zone: tzinfo | None = UTC) -> datetime:
    """Of a time in microseconds."""
    return (EPOCH + int(time) * MICROSECOND).astimezone(zone)


def microseconds(time: datetime) -> int:
    return (time - EPOCH) // MICROSECOND


def times_of(posts: pl.DataFrame) -> NDArray[np.int64]:
    """In microseconds. A cast costs a twentieth of `to_physical`, which runs a query."""
    return posts["time"].cast(pl.Int64).to_numpy(writable=True)


def conform(posts: pl.DataFrame) -> pl.DataFrame:
    """Add the optional columns that are missing, and put all in the schema's order."""
    return posts.select(
        *(
            (pl.col(name) if name in posts.columns else pl.lit(None)).cast(dtype).alias(name)
            for name, dtype in POST_SCHEMA.items()
        ),
        *(pl.selectors.by_name(name) for name in posts.columns if name.startswith(INPUT_PREFIX)),
    )
