"""The rows under a header, as orders."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice

from ddi_core.regimen.files import stops
from ddi_core.regimen.files.columns import WORD, Columns, Row, find_columns, find_header
from ddi_core.regimen.files.orders import Order, distinct, drugs_named, spaced
from ddi_core.regimen.lines import LineReader
from ddi_core.regimen.reading.patients import HEADING, PatientHeadings

SAMPLE = 1000  # rows from which a table's layout is learned
ALPHANUMERIC = re.compile(r"[^\W_]")
TOTAL = re.compile(r"(grand |sub ?)?totals?:?", re.IGNORECASE)
RXCUI = re.compile(r"(\d+)(\.0+)?")


def read_table(reader: LineReader, rows: Iterator[Row]) -> Iterator[Order] | None:
    """None when the rows are no table of drugs with a header."""
    top = list(islice(rows, SAMPLE))
    position = find_header(reader, top)
    if position is None:
        return None
    header, body = top[position], top[position + 1 :]
    width = max(at for at, name in enumerate(header) if name) + 1
    columns = find_columns(reader, header[:width], [row + [""] * width for row in body if any(row)])
    if columns is None:
        return None
    table = _Table(reader, header[:width], columns, body)
    return chain(table.preamble(top[:position]), table.orders(chain(body, rows)))


def joined(cells: Iterable[str]) -> str:
    return ", ".join(filter(None, cells))


class _Table:
    def __init__(self, reader: LineReader, header: Row, columns: Columns, sample: list[Row]) -> None:
        self.reader, self.header, self.columns = reader, header, columns
        self.today = date.today()
        self.day_first = stops.day_orders(cell for row in sample for cell in row)
        self.headings = PatientHeadings()
        self.naming = [at for product in columns.products for at in product] + columns.rxcui

    def preamble(self, rows: list[Row]) -> Iterator[Order]:
        yield from (self._aside(row) for row in rows if ALPHANUMERIC.search(joined(row)))
        for at in self.columns.unread:
            reason = 'This column names drugs and was not read. If they are taken, call it "Drug 2".'
            yield Order("", (f"Column {self.header[at] or at + 1}",), unreadable=reason)

    def orders(self, rows: Iterable[Row]) -> Iterator[Order]:
        width = len(self.header)
        for row in rows:
            if len(row) < width:
                row = row + [""] * (width - len(row))
            if row[:width] == self.header or not any(map(ALPHANUMERIC.search, row)):
                continue
            if HEADING.match(row[0]):
                yield self._aside(row)
            elif any(row[width:]):
                yield self._overflowing(row)
            elif any(row[at] for at in self.naming) and not TOTAL.fullmatch(row[0]):
                yield from self._products(row)
            else:
                yield self._nameless(row)

    def _products(self, row: Row) -> Iterator[Order]:
        columns = self.columns
        patient, stop = self._patient(row), self._stop(row)
        # With several products in a row, nothing tells whose route or code a cell gives.
        alone = len(columns.products) == 1
        strength = spaced(map(row.__getitem__, columns.strength)) if alone else ""
        form = spaced(map(row.__getitem__, columns.form)) if alone else ""
        code = row[columns.rxcui[0]] if alone and columns.rxcui else ""
        rxcui = match[1] if code and (match := RXCUI.fullmatch(code)) else ""
        for product in columns.products:
            names = distinct(map(row.__getitem__, product))
            if names or rxcui:
                yield Order(patient, names, strength, form, rxcui, stop.skipped, doubt=stop.doubt)
            elif code:
                yield Order(patient, (code,), skipped=stop.skipped)

    def _patient(self, row: Row) -> str:
        return spaced(map(row.__getitem__, self.columns.patient)) or self.headings.patient

    def _stop(self, row: Row) -> stops.Stop:
        found = [stops.by_status(row[at]) for at in self.columns.status]
        found += [stops.by_active_flag(row[at]) for at in self.columns.active]
        for at in self.columns.stop:
            if cell := row[at]:
                found.append(
                    stops.by_date(cell, self.today, self.day_first)
                    if len(cell) > 1 and not cell.isalpha()
                    else stops.by_stopped_flag(cell)
                )
        # A reason to skip sorts above a doubt, and that above neither.
        return max(found, default=stops.CURRENT)

    def _overflowing(self, row: Row) -> Order:
        """An unquoted separator has shifted cells, so nothing after the drug's is where it should be."""
        first = min(self.naming)
        patient = self._patient(row) if all(at < first for at in self.columns.patient) else ""
        doubt = "Its row has more cells than the header, so its status and dates were not read."
        return Order(patient, (joined(row[first:]),), doubt=doubt)

    def _nameless(self, row: Row) -> Order:
        cells = [cell for cell in row if cell]
        if len(cells) == 1 or TOTAL.fullmatch(cells[0]):
            return self._aside(row)
        text = joined(cell for at, cell in enumerate(row) if at not in self.columns.patient) or joined(row)
        unreadable = "Its row has nothing in the drug column."
        return Order(self._patient(row), (text,), skipped=self._stop(row).skipped, unreadable=unreadable)

    def _aside(self, row: Row) -> Order:
        """A title, a total or a footnote. One that names a drug is pointed out but not taken for an order."""
        text = joined(row)
        self.headings.follow(text)
        if drugs_named(self.reader, joined(filter(WORD.search, row))):
            return Order("", (text,), unreadable="It names a drug but is not one of the table's orders.")
        return Order("", (text,), skipped="It is not one of the table's orders.")
