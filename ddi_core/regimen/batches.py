"""The findings of many regimens at once, as the text of their rows. What recurs is worked out once."""

from collections.abc import Callable
from functools import cache, lru_cache, reduce
from itertools import chain, pairwise
from operator import or_
from typing import Any, NamedTuple

import numpy as np

from ddi_core.clinical import Medicine, Verdict
from ddi_core.library.library import Library
from ddi_core.regimen import rows
from ddi_core.regimen.check import pair_up
from ddi_core.regimen.findings import caveats, describe
from ddi_core.regimen.overlaps import find_additive_risks, find_duplicates
from ddi_core.regimen.verdicts import SEVERITIES, VERDICTS, Judgement, Pair, Places, judge

REMEMBERED = 500_000  # bounds the memory that a varied export takes

Product = tuple[Medicine, ...]


class Spelling(NamedTuple):
    """How a format writes a field: its label, then its value. A float is written as its `repr`."""

    label: Callable[[str], str]
    value: Callable[[Any], str]

    def fields(self, row: rows.Row) -> str:
        return "".join([self.label(name) + self.value(value) for name, value in row.items()])


class PairRows:
    def __init__(self, library: Library, medicines: set[Medicine], spelling: Spelling) -> None:
        self.library, self.spelling = library, spelling
        self.medicines = sorted(medicines, key=str)
        self.labels = list(map(str, self.medicines))
        self.numbers = {medicine: number for number, medicine in enumerate(self.medicines)}
        self.places = Places.of(library, self.medicines)
        self.has_note = ~(library.array("covered")[self.places.drug] & self.places.absorbed)
        self.a = [spelling.fields({"kind": "pair", "a": label}) for label in self.labels]
        self.b = [spelling.fields({"b": label}) for label in self.labels]
        self.grades = [
            [spelling.fields({"verdict": verdict, "severity": severity.word}) for severity in SEVERITIES]
            for verdict in VERDICTS
        ]
        self.no_advice = spelling.fields(dict.fromkeys(rows.WORDS[:-1], "")) + spelling.label("notes")
        self.words: dict[int, str] = {}

    def of(self, regimens: list[list[Product]]) -> list[list[str]]:
        """The rows of each regimen, worst first."""
        owners, firsts, seconds = self._pairs(regimens)
        judged = judge(self.library, self.places.take(firsts), self.places.take(seconds))
        found = np.flatnonzero(judged.verdict != VERDICTS.index(Verdict.NONE))
        keys = -judged.probability, judged.verdict, -judged.severity, owners
        found = found[np.lexsort([key[found] for key in keys])]
        pairs = firsts[found] * len(self.medicines) + seconds[found]
        _, examples, repeats = np.unique(pairs, return_index=True, return_inverse=True)
        once = found[examples]
        distinct = self._rows(firsts[once], seconds[once], Judgement(*(column[once] for column in judged)))
        texts = [distinct[position] for position in repeats.tolist()]
        bounds = np.searchsorted(owners[found], np.arange(len(regimens) + 1)).tolist()
        return [texts[start:end] for start, end in pairwise(bounds)]

    def _pairs(self, regimens: list[list[Product]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For every pair that can alert, its regimen and the numbers of its two medicines."""
        numbers: list[int] = []
        positions: list[int] = []
        starts, sizes = [], []
        for products in regimens:
            medicines, pairs = pair_up(products)
            starts.append(len(numbers))
            sizes.append(len(pairs))
            numbers += map(self.numbers.__getitem__, medicines)
            positions += chain.from_iterable(pairs)
        owners = np.repeat(np.arange(len(regimens)), sizes)
        local = np.fromiter(positions, np.intp, len(positions)).reshape(-1, 2).T
        firsts, seconds = np.array(numbers, dtype=np.intp)[local + np.array(starts)[owners]]
        return owners, firsts, seconds

    def _rows(self, firsts: np.ndarray, seconds: np.ndarray, judged: Judgement) -> list[str]:
        if len(self.words) > REMEMBERED:
            self.words.clear()
        # An ungraded pair's words depend only on its verdict and on those of its drugs that have a note.
        sides = [
            np.where((judged.severity > 0) | self.has_note[side], side + 1, 0) for side in (firsts, seconds)
        ]
        keys = (sides[0] * (len(self.medicines) + 1) + sides[1]) * len(VERDICTS) + judged.verdict
        probability_is, propagated_is = map(self.spelling.label, ["probability", "propagated"])
        above_cutoff = [self.spelling.fields({"above_cutoff": above}) for above in (False, True)]
        texts = []
        columns = (column.tolist() for column in (keys, firsts, seconds, *judged))
        for key, a, b, verdict, severity, probability, propagated, above in zip(*columns, strict=True):
            if (words := self.words.get(key)) is None:
                grade = VERDICTS[verdict], SEVERITIES[severity]
                pair = Pair(self.labels[a], self.labels[b], *grade, probability, propagated, above)
                words = self.words[key] = self._words(pair, self.medicines[a], self.medicines[b])
            texts.append(
                f"{self.a[a]}{self.b[b]}{self.grades[verdict][severity]}{probability_is}{probability!r}"
                f"{propagated_is}{propagated!r}{above_cutoff[above]}{words}"
            )
        return texts

    def _words(self, pair: Pair, a: Medicine, b: Medicine) -> str:
        if not pair.severity:
            return self.no_advice + self.spelling.value(" ".join(caveats(self.library, pair, a, b)))
        row = rows.pair_row(describe(self.library, pair))
        return self.spelling.fields({name: row[name] for name in rows.WORDS})


class OverlapRows:
    """Looks for duplicates and additive risks among only those products that have something in common."""

    def __init__(self, library: Library, spelling: Spelling) -> None:
        self.library = library
        self.risks = [set(chain.from_iterable(risk.groups)) for risk in library.risks]
        self.bits: dict[str, int] = {}
        self.kinship, self.hazards = cache(self._kinship), cache(self._hazards)
        self.duplicate = lru_cache(REMEMBERED)(lambda found: spelling.fields(rows.duplicate_row(found)))
        self.additive = lru_cache(REMEMBERED)(lambda found: spelling.fields(rows.additive_row(found)))

    def of(self, products: list[Product]) -> list[str]:
        texts: list[str] = []
        if alike := _sharing(products, self.kinship):
            texts += map(self.duplicate, find_duplicates(self.library, alike))
        if adding := _sharing(products, self.hazards):
            texts += map(self.additive, find_additive_risks(self.library, adding))
        return texts

    def _kinship(self, product: Product) -> int:
        """A bit for each of its ingredients and their classes."""
        peers = self.library.peer_classes
        names = (name for medicine in product for name in [medicine.drug, *peers.get(medicine.drug, ())])
        return reduce(or_, (self.bits.setdefault(name, 1 << len(self.bits)) for name in names))

    def _hazards(self, product: Product) -> int:
        """A bit for each additive risk that it can be part of."""
        drugs = {self.library.index[medicine.drug] for medicine in product}
        return sum(1 << number for number, members in enumerate(self.risks) if members & drugs)


def _sharing(products: list[Product], bits_of: Callable[[Product], int]) -> list[Product]:
    """The products that have a bit in common with another."""
    masks = list(map(bits_of, products))
    seen = twice = 0
    for mask in masks:
        twice |= seen & mask
        seen |= mask
    return [product for product, mask in zip(products, masks, strict=True) if mask & twice] if twice else []
