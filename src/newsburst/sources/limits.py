"""How large a piece of input may be."""

from newsburst.model.errors import NewsburstError

MIB = 2**20
POST_BYTES = MIB
RECORD_BYTES = 64 * MIB
"""A line, a table row, a JSON record or a feed."""
WORKBOOK_BYTES = 2048 * MIB
NESTING = 200
COLUMNS = 16_384


def check_record_size(size: int, what: str) -> None:
    if size > RECORD_BYTES:
        raise NewsburstError(
            f"{what} is longer than the limit of {RECORD_BYTES // MIB} MiB; split or remove it."
        )


def too_deep() -> NewsburstError:
    return NewsburstError(f"a record is nested deeper than the limit of {NESTING} levels; remove it.")
