"""PharmGKB's trade names. It files some combination brands under a single ingredient."""

import re
from collections import defaultdict

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

DRUGS = "pharmgkb_drugs.tsv"
MIXTURE = re.compile(r"(?:^|, )([^(),]+) \(((?:[^()]|\([^()]*\))+)\)")


def read_brands(files: Files) -> dict[str, set[str]]:
    """Every drug that a brand is filed under or said to contain; none when the file could not be had."""
    brands = defaultdict(set)
    for row in read_table(files[DRUGS], "\t") if DRUGS in files else ():
        for brand in filter(None, row["Trade Names"].lower().split(", ")):
            brands[brand].add(row["Name"].lower())
        for brand, ingredients in MIXTURE.findall(row["Brand Mixtures"].lower()):
            brands[brand].update(ingredients.split(" + "))
    return brands
