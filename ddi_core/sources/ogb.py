"""DrugBank's interacting pairs, as the Open Graph Benchmark publishes them."""

import csv
import gzip
import pickletools
from pathlib import Path

import numpy as np

from ddi_core.errors import SourceError
from ddi_core.sources.catalogue import Files

DRUGS, TRAIN = "ogb_ddi_drugs.csv.gz", "ogb_ddi_train.csv.gz"
HELD_OUT = ("ogb_ddi_valid.pt", "ogb_ddi_test.pt")
FILES = (DRUGS, TRAIN, *HELD_OUT)
LONGER_THAN_A_NAME = 1000


def read_interactions(files: Files) -> tuple[list[str], np.ndarray]:
    """The DrugBank ids, and in their order a symmetric matrix that is true where two drugs interact."""
    with gzip.open(files[DRUGS], "rt", encoding="utf-8") as file:
        drugs = [row["drug id"] for row in csv.DictReader(file)]
    train = np.loadtxt(files[TRAIN], dtype=np.int64, delimiter=",", ndmin=2)
    pairs = np.vstack([train, *(_pickled_pairs(files[name]) for name in HELD_OUT)])
    interacts = np.zeros((len(drugs), len(drugs)), bool)
    interacts[pairs[:, 0], pairs[:, 1]] = True
    return drugs, interacts | interacts.T


def _pickled_pairs(path: Path) -> np.ndarray:
    """The first array in a run of pickles. Loading a pickle would run it, so its opcodes are only read."""
    with path.open("rb") as file:
        while file.peek(1):
            for _, argument, _ in pickletools.genops(file):
                if isinstance(argument, str) and len(argument) > LONGER_THAN_A_NAME:
                    return np.frombuffer(argument.encode("latin-1"), "<i8").reshape(-1, 2)
    raise SourceError(f"{path.name} holds no array of pairs.")
