"""BioGRID: which human proteins interact."""

import numpy as np

from ddi_core.sources.catalogue import Files

INTERACTIONS = "biogrid.txt"


def read_interactions(files: Files) -> np.ndarray:
    """m x 2 Entrez ids, with repeats and self-loops as published."""
    return np.loadtxt(files[INTERACTIONS], dtype=np.int64, ndmin=2)
