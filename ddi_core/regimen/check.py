"""Checking one regimen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from ddi_core.clinical import Line, Medicine, Verdict
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.regimen import wording
from ddi_core.regimen.findings import Finding, describe
from ddi_core.regimen.overlaps import AdditiveRisk, Duplicate, Products, find_additive_risks, find_duplicates
from ddi_core.regimen.reading.patients import require_one_patient
from ddi_core.regimen.verdicts import Pair, judge_pairs

MAX_DRUGS = 100


@dataclass(frozen=True)
class Report:
    library: Library
    lines: list[Line]
    medicines: list[Medicine]  # sorted
    pairs: list[Pair]  # every pair, worst first
    duplicates: list[Duplicate]
    additive: list[AdditiveRisk]

    @property
    def unread(self) -> list[Line]:
        return [line for line in self.lines if line.unread]

    @property
    def uncovered(self) -> list[str]:
        """The drugs about which the library knows too little for silence to mean anything."""
        drugs = sorted({medicine.drug for medicine in self.medicines})
        return [drug for drug in drugs if not self.library.array("covered")[self.library.index[drug]]]

    @cached_property
    def findings(self) -> list[Finding]:
        """The evidence and advice for every pair but those where nothing was found."""
        return [describe(self.library, pair) for pair in self.pairs if pair.is_finding]

    @property
    def summary(self) -> str:
        kinds = {"duplicate": len(self.duplicates), "additive risk": len(self.additive)}
        overlaps = " and ".join(wording.count(number, kind) for kind, number in kinds.items() if number)
        unread = f"{wording.count(len(self.unread), 'line')} not fully read, so not fully checked"
        sentences = self._pair_summary(), unread * bool(self.unread), overlaps
        return " ".join(f"{sentence}." for sentence in sentences if sentence)

    def _pair_summary(self) -> str:
        if not self.pairs:
            return "No pair to check: it takes two drugs from different products"
        found = Counter(pair.severity.word or pair.verdict for pair in self.pairs if pair.is_finding)
        counts = ", ".join(f"{number} {word}" for word, number in found.items())
        scope = f"{wording.count(len(self.pairs), 'pair')} of {len(self.medicines)} drugs"
        return f"{counts or wording.verdict(self.library, Verdict.NONE)} in {scope}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "library": wording.provenance(self.library),
            "summary": self.summary,
            "lines": [
                {
                    "text": line.text,
                    "status": line.status,
                    "drugs": line.drugs,
                    "suggestions": list(line.suggestions),
                    "reason": line.reason,
                }
                for line in self.lines
            ],
            "pairs": [describe(self.library, pair).to_dict() for pair in self.pairs],
            "duplicates": [duplicate._asdict() for duplicate in self.duplicates],
            "additive": [risk._asdict() | {"source": wording.RULE_ORIGIN} for risk in self.additive],
            "uncovered": self.uncovered,
            "notice": wording.NOTICE,
        }


def check_lines(library: Library, lines: Sequence[Line]) -> Report:
    require_one_patient(lines)
    products = [line.medicines for line in lines if line.medicines]
    medicines, positions = pair_up(products)
    firsts, seconds = np.array(positions, dtype=np.intp).reshape(-1, 2).T
    pairs = judge_pairs(library, medicines, firsts, seconds)
    duplicates, additive = find_duplicates(library, products), find_additive_risks(library, products)
    return Report(library, list(lines), medicines, pairs, duplicates, additive)


def pair_up(products: Products) -> tuple[list[Medicine], list[tuple[int, int]]]:
    """The distinct medicines, sorted, and the positions of the pairs among them that can alert.

    Two ingredients of one product are meant to be together, unless another product brings either again.
    """
    holders = defaultdict(list)
    for number, ingredients in enumerate(products):
        for medicine in ingredients:
            holders[medicine].append(number)
    if len(holders) > MAX_DRUGS:
        raise InputError(f"The list has {len(holders)} drugs; a regimen may have at most {MAX_DRUGS}.")
    medicines = sorted(holders, key=str)
    drugs = [medicine.drug for medicine in medicines]
    homes = [held[0] if len(held := holders[medicine]) == 1 else medicine for medicine in medicines]
    return medicines, [
        (i, j)
        for i, j in combinations(range(len(medicines)), 2)
        if drugs[i] != drugs[j] and homes[i] != homes[j]
    ]
