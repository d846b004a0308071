"""What the sources say about pairs, kept as one sorted table."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from ddi_core.clinical import Severity

# Each row is about two entities, `first` as the source names it first. An entity is a drug, or a form of one.
ROW = np.dtype([("key", "i4"), ("first", "i2"), ("second", "i2"), ("note", "i4"), ("inherited", "?")])


class Note(NamedTuple):
    """What a source says, shared by all the pairs it says it of. Severity NONE is supporting evidence."""

    source: str
    release: str
    severity: Severity
    published: str  # the grade in the source's own words
    about: str = ""  # what the source graded, where that is not plainly the two drugs
    consequence: str = ""  # may hold {first} and {second}
    comment: str = ""
    correction: str = ""  # why we read the grade otherwise


def pair_key(first: int, second: int) -> int:
    return min(first, second) << 16 | max(first, second)


class Records:
    def __init__(self) -> None:
        self._notes: dict[Note, int] = {}
        # entity -> partner -> note number -> (the entity comes first, the row is inherited)
        self._partners: dict[int, dict[int, dict[int, tuple[bool, bool]]]] = defaultdict(
            lambda: defaultdict(dict)
        )

    @property
    def notes(self) -> list[Note]:
        return list(self._notes)

    def add(self, firsts: Iterable[int], seconds: Iterable[int], note: Note) -> None:
        number = self._notes.setdefault(note, len(self._notes))
        for first, second in product(firsts, seconds):
            if first != second:
                self._link(first, second, number, leads=True, inherited=False)

    def has(self, first: int, second: int) -> bool:
        return second in self._partners[first]

    def inherit(self, form: int, drug: int) -> None:
        """Give a form its drug's records, except where the same source grades the form with that partner."""
        notes = self.notes
        for partner, rows in self._partners[drug].items():
            spoken = {notes[number].source for number in self._partners[form].get(partner, ())}
            for number, (leads, _) in rows.items():
                if partner != form and notes[number].source not in spoken:
                    self._link(form, partner, number, leads, inherited=True)

    def table(self) -> np.ndarray:
        rows = [
            (pair_key(entity, partner), entity, partner, number, inherited)
            for entity, partners in self._partners.items()
            for partner, rows in partners.items()
            for number, (leads, inherited) in rows.items()
            if leads
        ]
        table = np.array(rows, dtype=ROW)
        return table[np.lexsort((table["note"], table["key"]))]

    def _link(self, entity: int, partner: int, number: int, leads: bool, inherited: bool) -> None:
        self._partners[entity][partner].setdefault(number, (leads, inherited))
        self._partners[partner][entity].setdefault(number, (not leads, inherited))
