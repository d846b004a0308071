"""The drugs that resemble one drug, each seen against a reference drug."""

from typing import NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.library.bases import GRADED
from ddi_core.library.library import Library
from ddi_core.regimen import propagation_evidence
from ddi_core.regimen.verdicts import Pair, judge_against

MOST_DRUGS = 30  # more labels than this cannot be read


class Neighbour(NamedTuple):
    drug: str
    hops: int
    pair: Pair | None  # the reference drug with this one; None for the reference drug itself
    known: bool  # a partner of the reference drug in the evidence base
    score: float
    above_cutoff: bool
    carries: float  # what its record adds to the centre's score
    nearest: float  # the nearest-neighbour method's score
    missed: bool  # above the cutoff, though neither drug's nearest neighbour is a partner of the other


class Link(NamedTuple):
    """`farther` was found among the nearest drugs to `nearer`."""

    nearer: str
    farther: str
    similarity: float


class Neighbourhood(NamedTuple):
    reference: str
    drugs: list[Neighbour]  # the centre first, then in the order found
    links: list[Link]
    cut_short: bool

    @property
    def centre(self) -> Neighbour:
        return self.drugs[0]


def neighbourhood(
    library: Library,
    centre: int,
    reference: int,
    count: int,
    hops: int,
    source: str | None = None,
    base: str = GRADED,
) -> Neighbourhood:
    """The `count` nearest drugs to the centre, then theirs, `hops` times over.

    With no `source`, nearness is the learned mixture. A centre that lacks the source stands alone.
    """

    def nearest(drug: int, count: int) -> list[tuple[int, float]]:
        return propagation_evidence.neighbours(library, drug, count, source, base)

    def is_known(first: int, second: int) -> bool:
        return second in propagation_evidence.partners(library, first, base)

    def nearest_is_known(drug: int, other: int) -> bool:
        return any(is_known(other, found) for found, _ in nearest(drug, 1))

    names, distances, links, cut_short = library.names, {centre: 0}, [], False
    for hop in range(hops):
        for drug in [drug for drug, distance in distances.items() if distance == hop]:
            for other, similarity in nearest(drug, count):
                if other in distances or len(distances) < MOST_DRUGS:
                    distances.setdefault(other, hop + 1)
                    links.append(Link(names[drug], names[other], similarity))
                else:
                    cut_short = True

    judged = judge_against(library, Medicine(names[reference]), (Medicine(names[drug]) for drug in distances))
    pairs = {pair.b: pair for pair in judged}
    _, cutoff, contributions = propagation_evidence.evidence(library, centre, reference, base)
    carried = {part.drug: part.value for part in contributions if part.similar_to == centre}
    drugs = []
    for drug, distance in distances.items():
        score = float(propagation_evidence.scores(library, base)[drug, reference])
        above = drug != reference and score >= cutoff
        missed = above and not (nearest_is_known(drug, reference) or nearest_is_known(reference, drug))
        name, known = names[drug], is_known(reference, drug)
        best = propagation_evidence.nearest_neighbour(library, drug, reference, source, base)
        drugs.append(
            Neighbour(
                name, distance, pairs.get(name), known, score, above, carried.get(drug, 0), best, missed
            )
        )
    return Neighbourhood(names[reference], drugs, links, cut_short)
