"""Why a pair was flagged, or why not: the clinical answer, and apart from it the models' answer."""

from typing import Any, NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.regimen import propagation_evidence, wording
from ddi_core.regimen.classifier_evidence import (
    ClassifierEvidence,
    LikelyKind,
    classifier_evidence,
    likely_kinds,
)
from ddi_core.regimen.findings import Finding, describe
from ddi_core.regimen.similarity_evidence import (
    SharedProtein,
    SimilarityEvidence,
    pair_similarities,
    shared_proteins,
)
from ddi_core.regimen.verdicts import judge_against


class Contribution(NamedTuple):
    """A known pair's share of the propagated score."""

    drug: str
    similar_to: str
    known_with: str
    value: float
    sentence: str


class Propagation(NamedTuple):
    evidence: str
    score: float
    cutoff: float
    contributions: list[Contribution]  # largest first; their values sum to the score


class Explanation(NamedTuple):
    library: Library
    finding: Finding
    propagation: Propagation
    similarities: list[SimilarityEvidence]
    proteins: list[SharedProtein]
    classifiers: ClassifierEvidence
    kinds: list[LikelyKind]

    def to_dict(self) -> dict[str, Any]:
        return {
            "library": wording.provenance(self.library),
            **self.finding.to_dict(),
            "evidence": self.propagation.evidence,
            "propagated": self.propagation.score,
            "propagated_cutoff": self.propagation.cutoff,
            "contributions": plain(self.propagation.contributions),
            "similarities": plain(self.similarities),
            "proteins": plain(self.proteins),
            "classifiers": plain(self.classifiers),
            "likely_kinds": plain(self.kinds),
            "notice": wording.NOTICE,
        }


def explain(library: Library, a: Medicine, b: Medicine, evidence: str = "graded") -> Explanation:
    a, b = sorted((a, b), key=str)
    drugs = library.place(a).drug, library.place(b).drug
    return Explanation(
        library,
        clinical_answer(library, a, b),
        propagation(library, *drugs, evidence),
        pair_similarities(library, *drugs),
        shared_proteins(library, *drugs),
        classifier_evidence(library, *drugs),
        likely_kinds(library, *drugs),
    )


def clinical_answer(library: Library, a: Medicine, b: Medicine) -> Finding:
    if a.drug == b.drug:
        raise InputError(f"Both are {a.drug}: that is a duplicate, not a pair. Name two different drugs.")
    return describe(library, judge_against(library, a, [b])[0])


def propagation(library: Library, first: int, second: int, evidence: str = "graded") -> Propagation:
    if evidence not in (bases := propagation_evidence.bases(library)):
        raise InputError(
            f"The {library.name} library has no {evidence!r} evidence; it has {', '.join(bases)}."
        )
    known = "is reported" if evidence != "graded" else "is documented" if library.is_full else "has a rule"
    found = propagation_evidence.evidence(library, first, second, evidence)
    contributions = []
    for *positions, value in found.contributions:
        drug, similar_to, known_with = (library.names[position] for position in positions)
        sentence = f"{drug}, similar to {similar_to}, {known} with {known_with}"
        contributions.append(Contribution(drug, similar_to, known_with, value, sentence))
    return Propagation(evidence, found.score, found.cutoff, contributions)


def plain(value: Any) -> Any:
    """Named tuples as dictionaries, all the way down."""
    if hasattr(value, "_asdict"):
        return {name: plain(field) for name, field in value._asdict().items()}
    return [plain(item) for item in value] if isinstance(value, list) else value
