"""DrugBank's links from drugs to proteins, and the proteins' names and sequences."""

import re
from typing import NamedTuple

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

LINKS, FASTA, UNIPROT = "drugbank_proteins.csv", "drugbank_targets.fasta", "uniprot_sequences.csv"
FASTA_RECORD = re.compile(r"^>\w+\|(\S+) (.*) \(DB.*\)\n([^>]*)", re.MULTILINE)


class Link(NamedTuple):
    drugbank: str
    uniprot: str
    kind: str  # target, enzyme, transporter or carrier
    actions: tuple[str, ...]


class Protein(NamedTuple):
    name: str
    sequence: str


def read_links(files: Files) -> list[Link]:
    return [
        Link(row["drugbank_id"], row["uniprot_id"], row["category"], tuple(filter(None, actions)))
        for row in read_table(files[LINKS])
        for actions in [row["actions"].split("|")]
    ]


def read_sequences(files: Files) -> dict[str, Protein]:
    """By UniProt id, from whichever of the two files are there. The FASTA wins, and alone gives names."""
    proteins: dict[str, Protein] = {}
    if UNIPROT in files:
        proteins |= {row["Gene"]: Protein("", row["Target Sequence"]) for row in read_table(files[UNIPROT])}
    if FASTA in files:
        records = FASTA_RECORD.findall(files[FASTA].read_text(encoding="utf-8-sig"))
        proteins |= {code: Protein(name, "".join(lines.split())) for code, name, lines in records}
    return proteins
