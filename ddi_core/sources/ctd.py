"""The Comparative Toxicogenomics Database: the pathways of genes and the diseases of chemicals."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ddi_core.sources.catalogue import Files

PATHWAYS, DISEASES = "ctd_gene_pathways.csv.gz", "ctd_chemical_diseases.csv.gz"


class Chemical(NamedTuple):
    name: str
    cas: str


def read_pathways(files: Files) -> dict[str, set[str]]:
    """Pathway names by gene symbol."""
    pathways = defaultdict(set)
    for gene, _, pathway, _ in _rows(files[PATHWAYS]):
        pathways[gene].add(pathway)
    return dict(pathways)


def read_diseases(files: Files) -> dict[Chemical, set[str]]:
    """The diseases that each chemical treats or is implicated in, in lower case."""
    diseases = defaultdict(set)
    for name, _, cas, disease, *_ in _rows(files[DISEASES]):
        diseases[Chemical(name.lower(), cas)].add(disease.lower())
    return dict(diseases)


def _rows(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from csv.reader(line for line in file if not line.startswith("#"))
