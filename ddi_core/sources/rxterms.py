"""NLM's RxTerms: the ingredients of each product, by RxCUI."""

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

INGREDIENTS = "rxterms_ingredients.txt"


def read_ingredient_names(files: Files) -> dict[str, str]:
    return {row["ING_RXCUI"]: row["INGREDIENT"] for row in read_table(files[INGREDIENTS], "|")}
