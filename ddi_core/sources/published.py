"""Reading a publisher's delimited file."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

# One of PharmGKB's cells is longer than the default limit of 128 KB.
csv.field_size_limit(1 << 22)


def read_table(
    path: Path, delimiter: str = ",", columns: Sequence[str] | None = None
) -> Iterator[dict[str, str]]:
    """Rows by column name; `columns` names them where the file has no header."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file, columns, delimiter=delimiter)
