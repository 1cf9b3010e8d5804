"""The input rows, written back with the event and the story that each belongs to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.model.event import Event
from newsburst.model.files import whole_file
from newsburst.model.posts import INPUT_PREFIX, POST_SCHEMA
from newsburst.report.formats import unknown_ending
from newsburst.report.spreadsheet import write_csv

SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet")
LABELS = ("event_id", "story_id")
ROWS_IN_MEMORY = 200_000
# Rows may share an id, as an edited post does with its first version.
_IDENTITY = ["id", "time", "text"]


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise unknown_ending(path, SUFFIXES)


class LabelledPosts:
    """Rows wait in `scratch`, because a later input may bring columns that the header must have."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._parts: list[Path] = []
        self._waiting: list[pl.DataFrame] = []
        self._rows_waiting = 0

    def add(self, posts: pl.DataFrame, joined: pl.DataFrame, events: Sequence[Event]) -> None:
        """`joined` are those that a story has. A post goes to the first event of its story that holds it.

        A rejected candidate gets the posts that are left, and stands in for the story of those without one.
        """
        claims = pl.DataFrame(
            [(e.post_ids, e.id, e.story_id if e.kept else None) for e in events],
            {"id": pl.List(pl.String), "event_id": pl.String, "story_id": pl.String},
            orient="row",
        )
        owners = claims.explode("id").unique(["id", "story_id"], keep="first")
        rejected = owners.filter(pl.col("story_id").is_null()).select("id", candidate="event_id")
        self._waiting.append(
            posts.select(*POST_SCHEMA, pl.selectors.starts_with(INPUT_PREFIX))
            .join(joined.select(*_IDENTITY, "story_id"), on=_IDENTITY, how="left", maintain_order="left")
            .join(owners, on=["id", "story_id"], how="left", maintain_order="left")
            .join(rejected, on="id", how="left", maintain_order="left")
            .with_columns(pl.coalesce(label, "candidate") for label in LABELS)
            .drop("candidate")
        )
        self._rows_waiting += len(posts)
        if self._rows_waiting >= ROWS_IN_MEMORY:
            self._spill()

    def write(self, path: Path, merges: Mapping[str, str], dropped: Collection[str]) -> None:
        """`merges` give the final id of each story that has another; the `dropped` stories label no post."""
        self._spill()
        parts = [pl.scan_parquet(part, glob=False) for part in self._parts]
        rows = (
            pl.concat(parts, how="diagonal_relaxed")
            if parts
            else pl.LazyFrame(schema=POST_SCHEMA | dict.fromkeys(LABELS, pl.String))
        )
        rows = rows.with_columns(pl.col("story_id").replace(dict(merges)))
        is_selected = ~pl.col("story_id").is_in(pl.Series(list(dropped), dtype=pl.String).implode())
        rows = rows.select(pl.exclude(LABELS), *(pl.when(is_selected).then(label) for label in LABELS))
        with _writing(path), whole_file(path) as draft, draft.open("wb") as out:
            match path.suffix.lower():
                case ".parquet":
                    rows.sink_parquet(out)
                case ".csv" | ".tsv" as suffix:
                    write_csv(out, rows, for_excel=True, separator="," if suffix == ".csv" else "\t")
                case _:
                    rows.sink_ndjson(out)

    def _spill(self) -> None:
        if self._waiting:
            self._parts.append(self._scratch / f"{len(self._parts)}.parquet")
            labelled = pl.concat(self._waiting, how="diagonal_relaxed")
            with _writing(self._scratch):
                _as_given(labelled).write_parquet(self._parts[-1], compression="lz4", statistics=False)
        self._waiting, self._rows_waiting = [], 0


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Polars reports a full disk in Parquet as an error of its own."""
    try:
        yield
    except pl.exceptions.ComputeError as error:
        raise NewsburstError(f"Cannot write {path}: {str(error).rpartition('IO error: ')[2]}") from None


def _as_given(labelled: pl.DataFrame) -> pl.DataFrame:
    """A table's rows under their own columns; posts from a platform's export under the post table's."""
    own = {
        name: name.removeprefix(INPUT_PREFIX) for name in labelled.columns if name.startswith(INPUT_PREFIX)
    }
    if not own:
        return labelled
    for column, name in own.items():
        while own[column] in LABELS or (own[column] != name and INPUT_PREFIX + own[column] in own):
            own[column] = f"input_{own[column]}"
    from_table = labelled.select(pl.any_horizontal(pl.selectors.by_name(own).is_not_null())).to_series()
    rows = labelled.filter(from_table).select(pl.selectors.by_name(*own, *LABELS)).rename(own)
    if from_table.all():
        return rows
    others = labelled.filter(~from_table).select(*POST_SCHEMA, *LABELS)
    return pl.concat([others, rows], how="diagonal_relaxed")[from_table.rank("ordinal") - 1]
