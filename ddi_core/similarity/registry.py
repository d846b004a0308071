"""Every similarity source. One entry here puts a source in the build, the models and the evidence."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ddi_core.similarity import measures
from ddi_core.similarity.fingerprints import ecfp_bits, pubchem_bits
from ddi_core.similarity.knowledge import Knowledge
from ddi_core.similarity.profile import Profile


class Similarity(NamedTuple):
    key: str
    label: str
    method: str
    paper: str
    gather: Callable[[Knowledge], Profile]
    measure: Callable[[Knowledge, Profile], np.ndarray]
    terms_are: str = ""  # the heading of its terms in a drug's profile; blank leaves them out


ZHANG_2015, DEMIRSOY_2023 = "Zhang 2015", "Demirsoy 2023"
BY_SEQUENCE = (
    "Smith-Waterman alignment, averaged over protein pairs; shared proteins where sequences are absent"
)

SIMILARITIES = {
    similarity.key: similarity
    for similarity in (
        Similarity(
            "chemical",
            "Chemical substructures",
            "Tanimoto of PubChem's 881 substructure keys",
            ZHANG_2015,
            lambda known: known.structures(pubchem_bits),
            lambda _, profile: measures.tanimoto(profile.matrix),
        ),
        Similarity(
            "label",
            "Label side effects",
            "Tanimoto of the side effects on the label",
            ZHANG_2015,
            lambda known: known.label_side_effects,
            lambda _, profile: measures.tanimoto(profile.matrix),
            terms_are="Label side effects",
        ),
        Similarity(
            "offlabel",
            "Off-label side effects",
            "Tanimoto of the side effects that are reported but not on the label",
            ZHANG_2015,
            lambda known: known.offlabel_side_effects(),
            lambda _, profile: measures.tanimoto(profile.matrix),
            terms_are="Off-label side effects",
        ),
        Similarity(
            "molecule",
            "Molecular fingerprint",
            "Tanimoto of ECFP4 fingerprints",
            DEMIRSOY_2023,
            lambda known: known.structures(ecfp_bits),
            lambda _, profile: measures.tanimoto(profile.matrix),
        ),
        Similarity(
            "atc",
            "ATC class",
            "Resnik: how rare the deepest shared ATC class is",
            DEMIRSOY_2023,
            lambda known: known.atc_classes(),
            lambda _, profile: measures.resnik(profile.matrix),
            terms_are="ATC classes",
        ),
        Similarity(
            "target",
            "Targets",
            BY_SEQUENCE,
            DEMIRSOY_2023,
            lambda known: known.proteins.profile("target"),
            lambda known, profile: known.proteins.by_sequence(profile),
            terms_are="Targets",
        ),
        Similarity(
            "enzyme",
            "Enzymes",
            BY_SEQUENCE,
            DEMIRSOY_2023,
            lambda known: known.proteins.profile("enzyme"),
            lambda known, profile: known.proteins.by_sequence(profile),
            terms_are="Enzymes",
        ),
        Similarity(
            "ppi",
            "Protein network",
            "How near the two drugs' targets and enzymes lie in BioGRID, averaged over protein pairs",
            DEMIRSOY_2023,
            lambda known: known.proteins.in_network(),
            lambda known, profile: known.proteins.by_distance(profile),
        ),
        Similarity(
            "pathway",
            "Pathways",
            "Tanimoto of the pathways of the targets and enzymes, rare ones weighing more",
            DEMIRSOY_2023,
            lambda known: known.proteins.pathways(),
            lambda _, profile: measures.weighted_tanimoto(profile.matrix),
            terms_are="Pathways",
        ),
        Similarity(
            "disease",
            "Diseases",
            "Tanimoto of the diseases that a drug treats or is implicated in, rare ones weighing more",
            DEMIRSOY_2023,
            lambda known: known.diseases(),
            lambda _, profile: measures.weighted_tanimoto(profile.matrix),
            terms_are="Diseases treated or implicated",
        ),
        Similarity(
            "meddra",
            "Distinctive side effects",
            "Tanimoto of the label's MedDRA terms, rare ones weighing more",
            DEMIRSOY_2023,
            lambda known: known.label_side_effects,
            lambda _, profile: measures.weighted_tanimoto(profile.matrix),
        ),
    )
}
DEMIRSOY = tuple(key for key, similarity in SIMILARITIES.items() if similarity.paper == DEMIRSOY_2023)
