"""CSV in which text stays text when a spreadsheet opens it."""

import re
from collections.abc import Iterable, Mapping

# A spreadsheet set to another separator starts a new cell inside ours, after a semicolon or a tab.
FORMULA = re.compile(r"""^(?=[\t\r\n])|(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])""")
NEEDS_QUOTES = re.compile(r'[",\r\n]')


def csv_cell(value: object) -> str:
    """Text that could start a formula gets an apostrophe before it. Numbers stay numbers."""
    if not isinstance(value, str):
        return "" if value is None else _quoted(str(value))
    return _quoted(FORMULA.sub(r"\1'", value))


def csv_line(values: Iterable[object]) -> str:
    return ",".join(map(csv_cell, values)) + "\n"


def rows_to_csv(rows: Iterable[Mapping[str, object]]) -> str:
    """The columns are all the rows' keys, in the order in which they first appear."""
    rows = list(rows)
    columns = dict.fromkeys(key for row in rows for key in row)
    return csv_line(columns) + "".join(csv_line(map(row.get, columns)) for row in rows)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
