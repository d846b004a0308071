"""What every format is reduced to, and how that becomes lines."""

from collections.abc import Iterable
from typing import NamedTuple

from ddi_core.clinical import Line, Status
from ddi_core.regimen.lines import LineReader


class Order(NamedTuple):
    """One row, resource or passage of a file, before its drugs are read."""

    patient: str  # blank where the file names none
    names: tuple[str, ...]  # the ways in which the file words it, the best first
    strength: str = ""
    form: str = ""  # with its route
    rxcui: str = ""
    skipped: str = ""  # why it is not checked: it has stopped, or is no order at all
    unreadable: str = ""  # why no drug can be taken from it
    doubt: str = ""  # why, though it is checked, somebody should look at it

    @property
    def text(self) -> str:
        return spaced([self.names[0], self.strength, self.form]) if self.names else f"RxCUI {self.rxcui}"


def spaced(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def read_order(reader: LineReader, order: Order) -> list[Line]:
    """The best reading among the order's names, and any other that brings a further drug."""
    if order.skipped:
        return [Line(order.text, Status.SKIPPED, reason=order.skipped)]
    if order.unreadable:
        return [Line(order.text, Status.UNMATCHED, reason=order.unreadable)]
    readings = [_read_name(reader, name, order) for name in order.names] or [
        reader.read_coded("", order.rxcui)
    ]
    lines, *others = sorted(readings, key=_shortfall)
    for other in others:
        lines = lines + [line for line in other if drugs_in([line]) - drugs_in(lines)]
    return [_doubted(line, order.doubt) for line in lines] if order.doubt else lines


def drugs_named(reader: LineReader, text: str) -> set[str]:
    return drugs_in(reader.read(text))


def _read_name(reader: LineReader, name: str, order: Order) -> list[Line]:
    """With the order's details, or without those that cannot be read."""
    readings = []
    for text in distinct([spaced([name, order.strength, order.form]), spaced([name, order.form]), name]):
        lines = reader.read_coded(text, order.rxcui) if order.rxcui else reader.read(text)
        if all(line.status is Status.MATCHED for line in lines):
            return lines
        readings.append(lines)
    return min(readings, key=_shortfall)


def drugs_in(lines: list[Line]) -> set[str]:
    return {medicine.drug for line in lines for medicine in line.medicines}


def _shortfall(lines: list[Line]) -> tuple[int, int]:
    # With no drug found, a reading that admits as much beats one that skips the order.
    drugs, unread = len(drugs_in(lines)), any(line.unread for line in lines)
    return -drugs, unread if drugs else not unread


def _doubted(line: Line, doubt: str) -> Line:
    status = Status.AMBIGUOUS if line.status is Status.MATCHED else line.status
    return line._replace(status=status, reason=f"{line.reason} {doubt}".strip())
