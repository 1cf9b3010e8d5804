"""The columns in which an export says that a post is not for everyone."""

import polars as pl

from newsburst.sources.columns.contents import cell, is_true, scalar_columns
from newsburst.sources.columns.names import candidates
from newsburst.sources.options import ReadOptions
from newsburst.sources.visibility import HIDING_LABELS, LABELLED, PRIVATE, PRIVATE_AUDIENCE

# Only as Bluesky writes them: a researcher's own column of labels may say "porn" too.
_LABEL = rf"""!no-unauthenticated|\bval\\?["']?[:=]\s*\\?["'](?:{"|".join(HIDING_LABELS)})\\?["']"""


def hidden_because(schema: pl.Schema, options: ReadOptions) -> pl.Expr | None:
    """The reason to skip each row, or null; None if no column could give one."""
    scalars = scalar_columns(schema)
    labels = (
        pl.struct(name).struct.json_encode() if schema[name].is_nested() else cell(name)
        for name in candidates("labels", schema, options)
    )
    reasons = [pl.when(label.str.contains(_LABEL)).then(pl.lit(LABELLED)) for label in labels]
    if not options.include_private:
        marks = [is_true(name) for name in candidates("private", scalars, options)]
        marks += [
            cell(name).str.contains(PRIVATE_AUDIENCE) for name in candidates("audience", scalars, options)
        ]
        reasons += [pl.when(mark).then(pl.lit(PRIVATE)) for mark in marks]
    return pl.coalesce(reasons) if reasons else None
