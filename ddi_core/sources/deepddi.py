"""DrugBank's mechanism sentences, as sorted into 86 types by Ryu 2018."""

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

PAIRS, TYPES = "deepddi_pairs.tsv", "deepddi_types.csv"


def read(files: Files) -> tuple[list[tuple[str, str, int]], list[str]]:
    """(first id, second id, type) in the order of the sentence, and each type's sentence.

    Types count from 0, and sentences hold {first} and {second}.
    """
    types = sorted(read_table(files[TYPES]), key=lambda row: int(row["Interaction type"]))
    sentences = [
        row["Description"].replace("#Drug1", "{first}").replace("#Drug2", "{second}") for row in types
    ]
    pairs = []
    for row in read_table(files[PAIRS], "\t"):
        first, second, kind = row["drug1"], row["drug2"], int(row["Label"]) - 1
        pairs.append((second, first, kind) if types[kind]["Subject"] == "2" else (first, second, kind))
    return pairs, sentences
