"""The matrices that Zhang 2015 published for its 569 drugs."""

import numpy as np

from ddi_core.sources import twosides
from ddi_core.sources.catalogue import Files

SIMILARITIES = {name: f"zhang_{name}.csv" for name in ("chemical", "label", "offlabel")}
FILES = (twosides.DRUGS, twosides.PAIRS, *SIMILARITIES.values())


def read(files: Files) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The three similarities, and the labels with a hidden diagonal."""
    labels = twosides.read(files)[1].astype(np.float32)
    np.fill_diagonal(labels, np.nan)
    columns = range(1, len(labels) + 1)
    similarities = {
        name: np.loadtxt(files[file], np.float32, delimiter=",", skiprows=1, usecols=columns)
        for name, file in SIMILARITIES.items()
    }
    return similarities, labels
