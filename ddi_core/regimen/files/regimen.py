"""One patient's regimen from a file."""

import io
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from ddi_core.clinical import Line
from ddi_core.errors import InputError
from ddi_core.regimen.files.formats import read_orders
from ddi_core.regimen.files.orders import Order, read_order
from ddi_core.regimen.lines import LineReader
from ddi_core.regimen.reading.patients import NEVER_MERGED

if TYPE_CHECKING:
    from ddi_core.checker import Checker

MAX_BYTES = 5 * 1024 * 1024
MAX_ORDERS = 10_000
MAX_CURRENT_ORDERS = 1_000


def read_regimen(library: "Checker", data: bytes, filename: str) -> list[Line]:
    """The format is told from the content; `filename` only names the file in an error."""
    try:
        if len(data) > MAX_BYTES:
            raise InputError("The file is larger than 5 MB, the limit for one regimen.")
        return regimen_lines(library.reader, read_orders(library.reader, io.BytesIO(data), 2 * MAX_BYTES))
    except InputError as error:
        raise InputError(f"{filename}: {error}") from error


def regimen_lines(reader: LineReader, found: Iterable[Order]) -> list[Line]:
    orders = list(islice(found, MAX_ORDERS + 1))
    if len({order.patient for order in orders} - {""}) > 1:
        raise InputError(f"It holds the orders of several patients. {NEVER_MERGED}")
    if len(orders) > MAX_ORDERS or sum(not order.skipped for order in orders) > MAX_CURRENT_ORDERS:
        raise InputError(
            f"One regimen may have at most {MAX_ORDERS:,} rows, {MAX_CURRENT_ORDERS:,} of them current."
        )
    lines = [line for order in orders for line in read_order(reader, order)]
    if not lines:
        raise InputError("It lists no medication.")
    return lines
