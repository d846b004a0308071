"""The ONC panel's lists of high-priority and low-priority pairs."""

from pathlib import Path
from typing import NamedTuple

from ddi_core.sources.published import read_table

HIGH, LOW = "onc_high_priority.csv", "onc_low_priority.csv"


class Pair(NamedTuple):
    first: str
    first_id: str
    second: str
    second_id: str


def read_pairs(path: Path) -> list[Pair]:
    return [
        Pair(*(row[field].strip() for field in Pair._fields)) for row in read_table(path, "$", Pair._fields)
    ]
