"""A molecule that is not in the library, scored against every drug that is, from its SMILES alone."""

from typing import Any, NamedTuple

import numpy as np
from rdkit import Chem

from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.library.similarities import stored_profiles
from ddi_core.models.molecule import FINGERPRINTS, MoleculeModel, Reference
from ddi_core.similarity.fingerprints import Molecule, ecfp_bits, parse, pubchem_bits, skeleton
from ddi_core.similarity.measures import overlap

MOST_CHARACTERS, MOST_ATOMS, MOST_RINGS = 2000, 400, 30
MOST_SIMILAR = 10
FAR = 0.3  # an ECFP4 similarity that unrelated drugs seldom reach


class SimilarDrug(NamedTuple):
    drug: str
    similarity: float  # of ECFP4


class Partner(NamedTuple):
    drug: str
    probability: float
    above_cutoff: bool


class MoleculeReport(NamedTuple):
    smiles: str  # of what was scored
    same_as: list[str]  # the library's drugs with this skeleton
    notes: list[str]
    similar: list[SimilarDrug]
    partners: list[Partner]  # the highest probability first
    cutoff: float
    measured: list[dict[str, Any]]


def score_molecule(library: Library, smiles: str) -> MoleculeReport:
    """A library drug with the same skeleton has its records hidden, so the scores come from structure."""
    stored = library.document("molecule")
    molecule, notes = _main_part(library, _read(smiles))
    same = _same_skeleton(library, molecule)
    resemblance = {
        key: overlap(bits, stored_profiles(library, key)[:, : bits.shape[1]])
        for key, bits in (("molecule", ecfp_bits([molecule])), ("chemical", pubchem_bits([molecule])))
    }
    labels = library.array("labels").copy()
    labels[same] = labels[:, same] = np.nan
    reference = Reference({key: library.array(f"similarity.{key}") for key in FINGERPRINTS}, labels)
    model = MoleculeModel(**stored["model"])
    probabilities = model.predict(reference, resemblance, library.array("molecule.likeness"))[0]

    partners = [
        Partner(name, probability, probability >= model.cutoff)
        for name, probability in _ranked(library, probabilities, same)
    ]
    similar = [SimilarDrug(*row) for row in _ranked(library, resemblance["molecule"][0], same)[:MOST_SIMILAR]]
    same_as = [library.names[drug] for drug in same]
    if same_as:
        notes.append(
            f"Stereochemistry and charge aside, this is {' or '.join(same_as)}, which is in the library. "
            "Check it by name for its documented interactions: these scores ignore them."
        )
    if not any(drug.similarity >= FAR for drug in similar):
        notes.append(
            "No other drug in the library has a similar structure, so a low score here means little."
        )
    if unscored := len(library.names) - len(same) - len(partners):
        notes.append(f"Too little is known of {unscored} of the library's drugs to score them.")
    return MoleculeReport(
        Chem.MolToSmiles(molecule), same_as, notes, similar, partners, model.cutoff, stored["measured"]
    )


def _read(smiles: str) -> Molecule:
    smiles = smiles.strip()
    if not smiles:
        raise InputError("The SMILES is empty.")
    if len(smiles) > MOST_CHARACTERS:
        raise InputError(f"The SMILES has {len(smiles):,} characters; the limit is {MOST_CHARACTERS:,}.")
    # RDKit stops quietly at the first character that it does not know, and would score the part before it.
    plain = smiles.isascii() and smiles.isprintable() and " " not in smiles
    if not plain or (molecule := parse(smiles)) is None:
        raise InputError(
            f"{smiles[:60]!r} is not a valid SMILES. Aspirin's, for example, is CC(=O)Oc1ccccc1C(=O)O."
        )
    if any(atom.GetAtomicNum() == 0 for atom in molecule.GetAtoms()):
        raise InputError("The SMILES has a wildcard atom (*), so it does not describe one molecule.")
    sizes = (
        (molecule.GetNumAtoms(), MOST_ATOMS, "atoms"),
        (molecule.GetRingInfo().NumRings(), MOST_RINGS, "rings"),
    )
    for count, limit, what in sizes:
        if count > limit:
            raise InputError(f"The molecule has {count} {what}; the limit is {limit}.")
    return molecule


def _main_part(library: Library, molecule: Molecule) -> tuple[Molecule, list[str]]:
    """The largest part of a salt or mixture that is not itself a library drug, and a note of the rest."""
    parts = Chem.GetMolFrags(molecule, asMols=True)
    if len(parts) == 1 or _same_skeleton(library, molecule):
        return molecule, []
    *rest, largest = sorted(parts, key=lambda part: (part.GetNumHeavyAtoms(), Chem.MolToSmiles(part)))
    left_out = {
        " or ".join(library.names[drug] for drug in _same_skeleton(library, part)) or Chem.MolToSmiles(part)
        for part in rest
    }
    return largest, [
        f"Only the largest part of the SMILES was scored. Left out: {', '.join(sorted(left_out))}."
    ]


def _same_skeleton(library: Library, molecule: Molecule) -> list[int]:
    key = skeleton(molecule)
    return [
        drug for drug, other in enumerate(library.document("molecule")["skeletons"]) if key and key == other
    ]


def _ranked(library: Library, values: np.ndarray, without: list[int]) -> list[tuple[str, float]]:
    """Zero and NaN both mean that there is nothing to go on."""
    order = np.argsort(-values, kind="stable").tolist()
    return [(library.names[i], float(values[i])) for i in order if i not in without and values[i] > 0]
