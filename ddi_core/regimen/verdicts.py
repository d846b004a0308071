"""The verdict on a pair. Every door, from one regimen to all four million pairs, goes through `judge`."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ddi_core.clinical import Medicine, Severity, Verdict
from ddi_core.library.library import Library

# Arrays hold a verdict as its position here, most telling first.
VERDICTS = tuple(Verdict)
SEVERITIES = tuple(Severity)


class Pair(NamedTuple):
    a: str
    b: str
    verdict: Verdict
    severity: Severity
    probability: float
    propagated: float
    above_cutoff: bool

    @property
    def is_finding(self) -> bool:
        return self.verdict is not Verdict.NONE

    def to_dict(self) -> dict[str, object]:
        return self._asdict() | {"severity": self.severity.word}


class Places(NamedTuple):
    """Medicines as arrays of one shape."""

    drug: np.ndarray
    entity: np.ndarray
    absorbed: np.ndarray

    @classmethod
    def of(cls, library: Library, medicines: Iterable[Medicine]) -> "Places":
        places = [library.place(medicine) for medicine in medicines]
        rows = [(place.drug, place.entity, not place.barely_absorbed) for place in places]
        drug, entity, absorbed = np.array(rows, dtype=np.intp).reshape(-1, 3).T
        return cls(drug, entity, absorbed.astype(bool))

    @classmethod
    def systemic(cls, drugs: Sequence[int] | np.ndarray) -> "Places":
        positions = np.asarray(drugs, dtype=np.intp)
        return cls(positions, positions, np.ones(positions.shape, dtype=bool))

    def take(self, selection: Any) -> "Places":
        return Places(*(array[selection] for array in self))


class Judgement(NamedTuple):
    """A `Pair`'s fields as arrays of one shape."""

    verdict: np.ndarray
    severity: np.ndarray
    probability: np.ndarray
    propagated: np.ndarray
    above_cutoff: np.ndarray


def judge(library: Library, first: Places, second: Places) -> Judgement:
    """Judge pair by pair; the two sides broadcast. A drug against itself means nothing."""
    drugs = first.drug, second.drug
    # Rules and models describe a drug that reaches the blood.
    absorbed = first.absorbed & second.absorbed
    graded = library.array("graded")[first.entity, second.entity]
    ruled = library.array("ruled")[drugs] * absorbed
    probability = library.array("probability")[drugs]
    above_cutoff = (probability >= library.document("cutoffs")["probability"]) & absorbed
    covered = library.array("covered")
    uncovered = ~(covered[first.drug] & covered[second.drug])
    verdict = np.select([graded > 0, ruled > 0, above_cutoff, uncovered], np.arange(4, dtype=np.int8), 4)
    return Judgement(
        verdict, np.maximum(graded, ruled), probability, library.array("propagated")[drugs], above_cutoff
    )


def judge_grid(library: Library, rows: Places, columns: Places) -> Judgement:
    """Every row against every column."""
    return judge(library, rows.take((slice(None), None)), columns)


def judge_pairs(
    library: Library, medicines: Sequence[Medicine], firsts: np.ndarray, seconds: np.ndarray
) -> list[Pair]:
    """The pairs (medicines[firsts[k]], medicines[seconds[k]]), worst first and otherwise as given."""
    places, labels = Places.of(library, medicines), [str(medicine) for medicine in medicines]
    judged = judge(library, places.take(firsts), places.take(seconds))
    order = np.lexsort((-judged.probability, judged.verdict, -judged.severity))
    columns = (column[order].tolist() for column in (firsts, seconds, *judged))
    return [
        Pair(labels[a], labels[b], VERDICTS[verdict], SEVERITIES[severity], probability, propagated, above)
        for a, b, verdict, severity, probability, propagated, above in zip(*columns, strict=True)
    ]


def judge_against(library: Library, medicine: Medicine, others: Iterable[Medicine]) -> list[Pair]:
    """One medicine, always `a`, with each of the others, worst first."""
    partners = [other for other in others if other.drug != medicine.drug]
    seconds = np.arange(1, len(partners) + 1)
    return judge_pairs(library, [medicine, *partners], np.zeros_like(seconds), seconds)
