"""SIDER: the side effects printed on drug labels."""

import csv
import gzip
from collections import Counter, defaultdict

from ddi_core.sources.catalogue import Files
from ddi_core.sources.pubchem import Compound, compound_id
from ddi_core.sources.published import read_table

EFFECTS, NAMES = "sider4_side_effects.tsv.gz", "sider4_names.tsv"


def read_side_effects(files: Files) -> dict[Compound, set[str]]:
    """Each compound's MedDRA preferred terms, in lower case."""
    effects = defaultdict(set)
    with gzip.open(files[EFFECTS], "rt", encoding="utf-8") as file:
        for flat, stereo, _, level, _, term in csv.reader(file, delimiter="\t"):
            if level == "PT":
                effects[flat, stereo].add(term.lower())
    return {(compound_id(stereo), compound_id(flat)): terms for (flat, stereo), terms in effects.items()}


def read_names(files: Files) -> dict[int, str]:
    """By PubChem id. Names are cut at their first space, so one that recurs, like "sodium", is left out."""
    names = {compound_id(row["StitchCID1"]): row["Name"].lower() for row in read_table(files[NAMES], "\t")}
    uses = Counter(names.values())
    return {compound: name for compound, name in names.items() if uses[name] == 1}
