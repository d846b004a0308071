"""The pairs that TWOSIDES reports among the 569 drugs of Zhang 2015."""

import numpy as np

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

PAIRS, DRUGS = "zhang_twosides.csv", "zhang_drugs.txt"


def read(files: Files) -> tuple[list[tuple[int, str]], np.ndarray]:
    """Each drug's PubChem id and name, and the square matrix of reported pairs in their order."""
    drugs = [
        (int(row["id"].strip("'").removeprefix("CID")), row["name"].strip("'"))
        for row in read_table(files[DRUGS], "\t", ("id", "name"))
    ]
    return drugs, np.loadtxt(files[PAIRS], delimiter=",", skiprows=1, usecols=range(1, len(drugs) + 1)) > 0
