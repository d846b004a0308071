"""The shape in which every experiment reports."""

from typing import Any, NamedTuple


class Table(NamedTuple):
    title: str
    rows: list[dict[str, Any]]
    note: str = ""
