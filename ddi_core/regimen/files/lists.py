"""A list with no header. It goes to the line reader whole, so that its headings keep their force."""

import re
from collections.abc import Iterable, Iterator

from ddi_core.errors import InputError
from ddi_core.regimen.files.columns import HEADER_WITHIN, WORD, role
from ddi_core.regimen.files.orders import Order, drugs_named
from ddi_core.regimen.lines import LineReader
from ddi_core.regimen.reading.patients import PatientHeadings

CELL_BREAK = re.compile(r'"?\s*[,;\t|]\s*"?|\s{2,}')
# P001, MRN-12 or a UUID, but not q8 or B12; and, ahead of the drug only, a number or a person's name.
IDENTIFIER = re.compile(r"(?!(?i:[qxbdk]\d\d?$))[A-Za-z]{1,7}[-_]?\d+|[0-9a-f-]{36}")
LEADING_IDENTIFIER = re.compile(rf"{IDENTIFIER.pattern}|\d+|[A-Z][a-z'-]*( [A-Z][A-Za-z'-]*)+")


def read_list(reader: LineReader, lines: Iterable[str]) -> Iterator[Order]:
    headings = PatientHeadings()
    passages: dict[str, list[str]] = {}
    for line in lines:
        headings.follow(line)
        passages.setdefault(headings.patient, []).append(line)
    for patient, passage in passages.items():
        filled = [line for line in passage if line.strip()]
        if filled and role(filled[0]) in ("drug", "synonym", "perhaps drug") and "(" not in filled[0]:
            passage.remove(filled[0])
            yield Order(patient, (filled.pop(0),), skipped="A heading.")
        if filled:
            _refuse_identifiers(reader, filled[:1000])
            yield Order(patient, ("\n".join(passage),))


def _refuse_identifiers(reader: LineReader, lines: list[str]) -> None:
    """Without a header, a column that tells rows apart may be telling patients apart."""
    rows = [cells for line in lines if len(cells := CELL_BREAK.split(line.strip(' "'), maxsplit=50)) > 1]
    leading = True
    for number, column in enumerate(zip(*rows, strict=False), 1):
        values = list(dict.fromkeys(column))
        if any(WORD.search(value) and drugs_named(reader, value) for value in values[:HEADER_WITHIN]):
            leading = False
            continue
        pattern = LEADING_IDENTIFIER if leading else IDENTIFIER
        # The first row may be a header in words that we do not know.
        identifiers = [value for value in values if pattern.fullmatch(value)]
        numbering = identifiers == [str(count + 1) for count in range(len(identifiers))] and len(
            values
        ) == len(column)
        if len(identifiers) >= max(2, len(values) - 1) and not numbering:
            raise InputError(
                f"Column {number} may identify patients, but no header says so. Add a first row that names "
                'the columns, such as "patient,drug".'
            )
