"""An xlsx workbook, sheet by sheet."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl

from ddi_core.errors import DdiError, InputError
from ddi_core.regimen.files.columns import HEADER_WITHIN, Row
from ddi_core.regimen.files.lists import read_list
from ddi_core.regimen.files.orders import Order, names_drug
from ddi_core.regimen.files.tables import joined, read_table
from ddi_core.regimen.lines import LineReader

MAX_ROWS = 1_048_576  # as in Excel
MAX_SHEETS = 200
# Sheets are streamed, but the other parts (shared strings, styles) are held in memory.
MAX_HELD_PART = 100_000_000


def read_workbook(reader: LineReader, stream: BinaryIO, max_unpacked: int) -> Iterator[Order]:
    with _faults_named():
        parts = ZipFile(stream).infolist()
        held = [part.file_size for part in parts if "worksheets/" not in part.filename]
        if sum(part.file_size for part in parts) > max_unpacked or sum(held) > MAX_HELD_PART:
            raise InputError("The workbook is too large once unpacked. Save the list as CSV.")
        sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets
    if len(sheets) > MAX_SHEETS:
        raise InputError(f"The workbook has more than {MAX_SHEETS} sheets. Save the list as CSV.")
    anonymous = []  # the sheets that list drugs and name no patient
    listing = 0
    for sheet in sheets:
        orders = read_table(reader, _rows(sheet))
        if not orders:
            top = "\n".join(map(joined, islice(filter(any, _rows(sheet)), HEADER_WITHIN)))
            if len(sheets) > 1 and not names_drug(reader, top):
                if top:
                    yield Order("", (f"Sheet {sheet.title}",), skipped="No drug was found at its top.")
                continue
            orders = read_list(reader, map(joined, _rows(sheet)))
        named = listed = False
        for order in orders:
            named, listed = named or bool(order.patient), listed or not order.skipped
            yield order
        listing += listed
        anonymous += [sheet.title] * (listed and not named)
        if anonymous and listing > 1:
            raise InputError(
                f"Several sheets list drugs, and {anonymous[0]!r} does not say whose they are. "
                "Save one sheet alone, or give each a patient column."
            )


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs write a size that is too small, and rows past it would be lost.
    sheet.reset_dimensions()
    rows = sheet.iter_rows()
    for _ in range(MAX_ROWS + 1):
        with _faults_named():
            row = next(rows, None)
            if row is None:
                return
            cells = list(map(_shown, row))
        yield cells
    raise InputError(f"Sheet {sheet.title!r} has more than {MAX_ROWS:,} rows.")


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    # The id 007 is kept as the number 7 with the format "000".
    if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
        return str(cell.value).zfill(len(cell.number_format))
    return str(cell.value).strip()


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except DdiError:
        raise
    # openpyxl lets through whatever its zip, XML and number parsers raise.
    except Exception as error:
        raise InputError(
            "The file is not an xlsx workbook, or is damaged. Save it as xlsx or CSV."
        ) from error
