"""NLM's RxTerms: the ingredients of each product, by RxCUI and by brand."""

import gzip
import json
from collections import defaultdict

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

INGREDIENTS = "rxterms_ingredients.txt"
ALIASES = "rxterms_aliases.json.gz"


def read_ingredient_names(files: Files) -> dict[str, str]:
    return {row["ING_RXCUI"]: row["INGREDIENT"] for row in read_table(files[INGREDIENTS], "|")}


def read_products(files: Files) -> dict[str, list[str]]:
    """The RxCUIs of each product's ingredients."""
    products = defaultdict(list)
    for row in read_table(files[INGREDIENTS], "|"):
        products[row["RXCUI"]].append(row["ING_RXCUI"])
    return products


def read_brands(files: Files) -> dict[str, list[str]]:
    """The names of the ingredients of each brand or abbreviation; none when the file could not be had."""
    aliases = json.loads(gzip.decompress(files[ALIASES].read_bytes()))["aliases"] if ALIASES in files else []
    return {alias["alias"]: alias["canonical"].lower().split(" / ") for alias in aliases}
