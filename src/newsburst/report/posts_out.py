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
from newsburst.report.labels import IDENTITY, LABELS, beside_labels, labels_of
from newsburst.report.spreadsheet import write_csv

SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet")
ROWS_IN_MEMORY = 200_000
# By this a row is found again when its story takes it later.
_KEY_NAME = "newsburst key"
_KEY = pl.struct(IDENTITY).hash().alias(_KEY_NAME)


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
        self._late: dict[int, str] = {}

    def add(self, posts: pl.DataFrame, joined: pl.DataFrame, events: Sequence[Event]) -> None:
        """`joined` are those that a story has gained: the window's, and lone reports of earlier ones."""
        rows = posts.select(*POST_SCHEMA, pl.selectors.starts_with(INPUT_PREFIX), _KEY)
        self._waiting.append(rows.hstack(labels_of(posts, joined, events)))
        late = joined.filter(pl.col("time") < posts["time"].min())
        self._late.update(late.select(_KEY, "story_id").iter_rows())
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
        if self._late:
            keys = pl.Series(list(self._late), dtype=pl.UInt64)
            late = pl.col(_KEY_NAME).replace_strict(keys, list(self._late.values()), default=None)
            rows = rows.with_columns(story_id=pl.coalesce(late, "story_id"))
        rows = rows.drop(_KEY_NAME, strict=False).with_columns(pl.col("story_id").replace(dict(merges)))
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
    names = [name.removeprefix(INPUT_PREFIX) for name in labelled.columns if name.startswith(INPUT_PREFIX)]
    if not (own := {INPUT_PREFIX + name: beside_labels(name, names) for name in names}):
        return labelled
    from_table = labelled.select(pl.any_horizontal(pl.selectors.by_name(own).is_not_null())).to_series()
    rows = labelled.filter(from_table).select(pl.selectors.by_name(*own, _KEY_NAME, *LABELS)).rename(own)
    if from_table.all():
        return rows
    others = labelled.filter(~from_table).select(*POST_SCHEMA, _KEY_NAME, *LABELS)
    return pl.concat([others, rows], how="diagonal_relaxed")[from_table.rank("ordinal") - 1]
