"""Structures as bits. The chemistry toolkits are slow to import, so each is imported where it is used."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Molecule = Any  # RDKit's Mol
Fingerprint = Callable[[Sequence[Molecule]], np.ndarray]


def parse(smiles: str) -> Molecule | None:
    """The molecule, or None if the text is blank or describes none."""
    from rdkit import Chem, rdBase

    options = Chem.SmilesParserParams()
    options.parseName = False  # or "CC O" would be read as ethane, named O
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(smiles, options)
    return molecule if molecule and molecule.GetNumAtoms() else None


def skeleton(molecule: Molecule) -> str:
    """The InChIKey's first block, which ignores stereochemistry and charge. Blank where InChI cannot say."""
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        return Chem.MolToInchiKey(molecule).partition("-")[0]


def pubchem_bits(molecules: Sequence[Molecule]) -> np.ndarray:
    """m x 881: PubChem's substructure keys."""
    from rdkit import rdBase
    from skfp.fingerprints import PubChemFingerprint

    with rdBase.BlockLogs():
        return PubChemFingerprint().transform(list(molecules)).astype(bool)


def ecfp_bits(molecules: Sequence[Molecule]) -> np.ndarray:
    """m x 2048: ECFP4, the atoms' neighbourhoods up to two bonds away."""
    from rdkit.Chem.rdFingerprintGenerator import GetMorganGenerator

    generator = GetMorganGenerator(radius=2, fpSize=2048)
    return np.array([generator.GetFingerprintAsNumPy(molecule) for molecule in molecules], bool)
