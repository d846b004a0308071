"""The build's stage for new molecules, which also measures them on drugs known by structure alone."""

from collections.abc import Mapping

import numpy as np

from ddi_core.evaluation.metrics import measure
from ddi_core.evaluation.splits import ONE_NEW, TWO_NEW, hide_drugs
from ddi_core.library.join import Corpus
from ddi_core.library.store import Parts
from ddi_core.models.molecule import FINGERPRINTS, MoleculeModel, Reference, overall_likeness
from ddi_core.similarity.fingerprints import parse, skeleton

HIDDEN_SHARE = 0.15
NOTE = (
    f"{HIDDEN_SHARE:.0%} of the drugs were hidden and scored from structure alone, in one split. "
    '"Two new drugs" stands for partners that have no records either.'
)


def build_molecule(similarities: Mapping[str, np.ndarray], corpus: Corpus) -> Parts:
    likeness = overall_likeness(similarities)
    molecules = (parse(drug.smiles) for drug in corpus.drugs)
    return {
        "molecule.likeness": likeness.astype(np.float16),
        "molecule": {
            "model": MoleculeModel.fit(Reference(similarities, corpus.labels))._asdict(),
            "skeletons": [skeleton(molecule) if molecule else "" for molecule in molecules],
            "measured": _measured(similarities, corpus.labels, likeness),
            "note": NOTE,
        },
    }


def _measured(
    similarities: Mapping[str, np.ndarray], labels: np.ndarray, likeness: np.ndarray
) -> list[dict[str, object]]:
    train = hide_drugs(labels, HIDDEN_SHARE, seed=0).train
    unrecorded = np.isnan(train).all(axis=1)
    new = np.flatnonzero(
        unrecorded & ~np.isnan(labels).all(axis=1) & ~np.isnan(similarities["molecule"].diagonal())
    )
    reference = Reference(similarities, train)
    molecules = {key: similarities[key][new] for key in FINGERPRINTS}
    scores = MoleculeModel.fit(reference).predict(reference, molecules, likeness)
    truth = labels[new]
    counts = np.broadcast_to(np.nansum(train, axis=0), truth.shape)

    def row(model: str, hidden: str, partners: np.ndarray, values: np.ndarray) -> dict[str, object]:
        tested = partners & ~np.isnan(truth + scores)
        figures = measure(truth[tested], values[tested]) | {"positives": float(truth[tested].mean())}
        return {"model": model, "hidden": hidden, **figures, "pairs": int(tested.sum())}

    return [
        row("Partner counts", ONE_NEW, ~unrecorded, counts),
        row("Structure alone", ONE_NEW, ~unrecorded, scores),
        row("Structure alone", TWO_NEW, unrecorded, scores),
    ]
