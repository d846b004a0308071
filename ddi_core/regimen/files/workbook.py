"""An xlsx workbook, sheet by sheet."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl

from ddi_core.errors import DdiError, InputError
from ddi_core.regimen.files.columns import HEADER_WITHIN, Row
from ddi_core.regimen.files.lists import read_list
from ddi_core.regimen.files.orders import Order, drugs_named
from ddi_core.regimen.files.tables import joined, read_table
from ddi_core.regimen.lines import LineReader

EMPTY_ROW_CELLS = 8
MAX_SHEETS = 200
# Sheets are streamed, but the other parts (shared strings, styles) are held in memory.
MAX_HELD_PART = 100_000_000
TOO_LARGE = "The workbook is too large once unpacked. Save the list as CSV."

# It warns of the styles and extensions that it leaves out, none of which is read here.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(reader: LineReader, stream: BinaryIO, max_unpacked: int) -> Iterator[Order]:
    with _faults_named():
        parts = ZipFile(stream).infolist()
        held = [part.file_size for part in parts if "worksheets/" not in part.filename]
        if sum(part.file_size for part in parts) > max_unpacked or sum(held) > MAX_HELD_PART:
            raise InputError(TOO_LARGE)
        sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets
    if len(sheets) > MAX_SHEETS:
        raise InputError(f"The workbook has more than {MAX_SHEETS} sheets. Save the list as CSV.")
    anonymous = []  # the sheets that list drugs and name no patient
    listing = 0
    for sheet in sheets:
        rows = partial(_rows, sheet, max_unpacked)
        orders = read_table(reader, rows())
        if not orders:
            top = "\n".join(map(joined, islice(filter(any, rows()), HEADER_WITHIN)))
            if len(sheets) > 1 and not drugs_named(reader, top):
                if top:
                    yield Order("", (f"Sheet {sheet.title}",), skipped="No drug was found at its top.")
                continue
            orders = read_list(reader, map(joined, rows()))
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


def _rows(sheet: Any, max_cells: int) -> Iterator[Row]:
    # Some programs write a size that is too small, and rows past it would be lost.
    sheet.reset_dimensions()
    cells = 0
    with _faults_named():
        for row in sheet.iter_rows():
            # Gaps take no room in the file, but are filled in as it is read.
            cells += len(row) + EMPTY_ROW_CELLS
            if cells > max_cells:
                raise InputError(TOO_LARGE)
            if row:
                yield list(map(_shown, row))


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
        yield
    except DdiError:
        raise
    # openpyxl lets through whatever its zip, XML and number parsers raise.
    except Exception as error:
        raise InputError(
            "The file is not an xlsx workbook, or is damaged. Save it as xlsx or CSV."
        ) from error
