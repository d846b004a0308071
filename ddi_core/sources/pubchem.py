"""PubChem compound ids, by which the side-effect sources name their drugs."""

from collections import defaultdict

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

STRUCTURES = "drugbank_structures.csv"

# The ids of one compound: with its stereochemistry where a source gives that, and last without.
Compound = tuple[int, ...]


def compound_id(stitch: str) -> int:
    """CID000002244, CID100002244 and -100002244 all mean PubChem 2244."""
    return int(stitch.removeprefix("CID").removeprefix("-")) % 100_000_000


def read_stated(files: Files) -> dict[int, list[str]]:
    """The DrugBank ids of each compound, as DrugBank itself states them."""
    drugs = defaultdict(list)
    for row in read_table(files[STRUCTURES]) if STRUCTURES in files else ():
        if row["PubChem Compound ID"]:
            drugs[int(row["PubChem Compound ID"])].append(row["DrugBank ID"])
    return dict(drugs)
