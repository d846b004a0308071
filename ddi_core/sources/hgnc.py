"""HGNC: the gene symbol behind a UniProt or an Entrez id."""

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

UNIPROT, ENTREZ = "hgnc_uniprot.tsv", "hgnc_entrez.tsv"


def read_symbols(files: Files) -> dict[str, str]:
    """Gene symbols by UniProt id. A protein that several genes encode takes the first."""
    symbols: dict[str, str] = {}
    for row in read_table(files[UNIPROT], "\t"):
        for protein in filter(None, (row["UniProt ID(supplied by UniProt)"] or "").split(", ")):
            symbols.setdefault(protein, row["Approved symbol"])
    return symbols


def read_entrez_ids(files: Files) -> dict[str, int]:
    """Entrez ids by gene symbol. The two files differ in age, so the symbols of both are kept."""
    genes = [row for row in read_table(files[ENTREZ], "\t") if row["NCBI Gene ID"]]
    by_hgnc = {row["HGNC ID"]: int(row["NCBI Gene ID"]) for row in genes}
    named = [*genes, *(read_table(files[UNIPROT], "\t") if UNIPROT in files else ())]
    return {row["Approved symbol"]: by_hgnc[row["HGNC ID"]] for row in named if row["HGNC ID"] in by_hgnc}
