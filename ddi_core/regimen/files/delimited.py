"""Text that may be a table: CSV, TSV and their kin."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TextIO

from ddi_core.errors import InputError
from ddi_core.regimen.files.columns import HEADER_WITHIN, Row, header_strength
from ddi_core.regimen.files.lists import read_list
from ddi_core.regimen.files.orders import Order
from ddi_core.regimen.files.tables import read_table
from ddi_core.regimen.lines import LineReader

SEPARATORS = ",;\t|"


def read_delimited(reader: LineReader, text: TextIO) -> Iterator[Order]:
    """Only a header makes a table of it: a plain list with commas keeps every drug."""
    top = list(islice(_lines(text), HEADER_WITHIN))
    strengths = {separator: _header_strength(top, separator) for separator in SEPARATORS}
    separator = max(strengths, key=strengths.__getitem__)
    if strengths[separator] and (table := read_table(reader, _rows(_lines(text), separator))):
        return table
    return read_list(reader, (line.rstrip("\n") for line in _lines(text)))


def _lines(text: TextIO) -> Iterator[str]:
    """From the start, without the NULs that fixed-width exports pad with."""
    text.seek(0)
    return (line.replace("\0", "") for line in text)


def _header_strength(lines: list[str], separator: str) -> int:
    with suppress(csv.Error):
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return max(map(header_strength, rows), default=0)
    return 0


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    # Strict, since a stray quotation mark would swallow the rows after it without a word.
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    last = 0
    try:
        for row in rows:
            last = rows.line_num
            yield list(map(str.strip, row))
    except csv.Error as error:
        raise InputError(
            f"Line {last + 1} has a stray quotation mark or an overlong cell, so the table cannot be read."
        ) from error
