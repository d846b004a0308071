"""The checks that Zhang 2015 made of its novel predictions, on scores propagated from TWOSIDES."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ddi_core.evaluation.metrics import mean_and_spread, measure
from ddi_core.evaluation.results import Table
from ddi_core.models.validation import Pairs, pairs_where, take


class Case(NamedTuple):
    first: tuple[str, ...]  # classes or drugs
    second: tuple[str, ...]
    paper_score: str
    paper_flagged: str


CASES = (
    Case(("NSAIDs",), ("ACE inhibitors", "ARBs"), "0.3131 ± 0.0933", "152 of 167"),
    Case(("NSAIDs",), ("Calcium channel blockers", "Central-acting agents"), "0.1221 ± 0.0647", ""),
    Case(("Statins",), ("Macrolides",), "", "9 of 10"),
    Case(("SSRIs",), ("hydrocodone",), "", "5 of 5"),
)


class Propagated(NamedTuple):
    """The n x n scores, and the reported pairs that they were propagated from."""

    scores: np.ndarray
    cutoff: float
    reported: np.ndarray

    def describe(self, pairs: Pairs) -> dict[str, Any]:
        values = self.scores[pairs]
        return {
            "score": mean_and_spread(values) if len(values) else "",
            "flagged": f"{np.count_nonzero(values >= self.cutoff):,} of {len(values):,}",
        }


def drugbank_check(propagated: Propagated, drugbank: np.ndarray, drugs: np.ndarray) -> Table:
    """Do the unreported pairs that DrugBank lists (an n x n mask) score higher than the rest?

    `drugs` masks those that take part: in the paper, the drugs with a side-effect profile.
    """
    novel = pairs_where(~propagated.reported & drugs & drugs[:, None])
    listed = drugbank[novel]
    groups = {
        "in DrugBank": (listed, "0.3932 ± 0.1431", "1,876 of 1,892"),
        "the others": (~listed, "0.0717 ± 0.0996", "143,192 of 1,255,765"),
    }
    rows = [
        {
            "pairs": name,
            **propagated.describe(take(novel, group)),
            "paper score": score,
            "paper flagged": flagged,
        }
        for name, (group, score, flagged) in groups.items()
    ]
    auroc = measure(listed, propagated.scores[novel])["AUROC"]
    return Table(
        "Novel predictions against DrugBank",
        rows,
        f"Pairs not in TWOSIDES, among the {drugs.sum():,} drugs with a side-effect profile. The cutoff is "
        f"{propagated.cutoff:.4f}, and the scores separate the two groups with an AUROC of {auroc:.3f}.",
    )


def case_studies(propagated: Propagated, members: Mapping[str, Sequence[int]], drugs: np.ndarray) -> Table:
    """`members` gives the drugs of each name in CASES, and `drugs` masks those that take part."""
    rows = []
    for case in CASES:
        first, second = (
            drugs & np.isin(np.arange(len(drugs)), [drug for name in side for drug in members[name]])
            for side in (case.first, case.second)
        )
        across = np.outer(first, second)
        across |= across.T
        novel = propagated.describe(pairs_where(across & ~propagated.reported))
        rows.append(
            {
                "case": f"{', '.join(case.first)} with {', '.join(case.second)}",
                **propagated.describe(pairs_where(across)),
                **{f"novel {name}": value for name, value in novel.items()},
                "paper score": case.paper_score,
                "paper flagged": case.paper_flagged,
            }
        )
    note = (
        "Each score is computed with the pair's own report hidden. Novel pairs are those that TWOSIDES does "
        "not report. The paper had other sources and class members, so compare the cases' order."
    )
    return Table("Case studies", rows, note)
