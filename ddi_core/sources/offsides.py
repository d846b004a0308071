"""OFFSIDES: side effects that are reported for a drug but are not on its label."""

import csv
import gzip
from collections import defaultdict

from ddi_core.sources.catalogue import Files
from ddi_core.sources.pubchem import Compound, compound_id

EFFECTS = "offsides_decagon.csv.gz"


def read_side_effects(files: Files) -> dict[Compound, set[str]]:
    """Each compound's terms, in lower case."""
    effects = defaultdict(set)
    with gzip.open(files[EFFECTS], "rt", encoding="utf-8") as file:
        for code, _, term in csv.reader(file):
            if code.startswith("CID"):  # the header is not on the first line
                effects[code].add(term.lower())
    return {(compound_id(code),): terms for code, terms in effects.items()}
