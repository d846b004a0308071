"""DrugBank's names, structures and ATC codes."""

from typing import NamedTuple

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

PUBCHEM = "drugbank_pubchem.tsv"


class Entry(NamedTuple):
    id: str
    name: str
    synonyms: tuple[str, ...]
    cas: str
    groups: tuple[str, ...]  # such as approved, withdrawn
    smiles: str
    atc: tuple[str, ...]


def read_entries(files: Files) -> dict[str, Entry]:
    """Every entry, also under the ids that were merged into it."""
    structures = {row["DrugBank ID"]: row for row in read_table(files["drugbank_structures.csv"])}
    codes = {row["drugbank_id"]: row["atc_codes"] for row in read_table(files["drugbank_atc.tsv"], "\t")}
    entries: dict[str, Entry] = {}
    merged: dict[str, Entry] = {}
    for row in read_table(files["drugbank_vocabulary.csv"]):
        identifier = row["DrugBank ID"]
        structure = structures.get(identifier, {})
        entries[identifier] = Entry(
            id=identifier,
            name=row["Common name"].strip().lower(),
            synonyms=_split(row["Synonyms"]),
            cas=row["CAS"],
            groups=tuple(structure.get("Drug Groups", "").split("; ")),
            smiles=structure.get("SMILES", ""),
            atc=_split(codes.get(identifier, "")),
        )
        merged |= dict.fromkeys(_split(row["Accession Numbers"]), entries[identifier])
    return merged | entries


def _split(cell: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in cell.split("|") if item.strip())


def read_pubchem(files: Files) -> dict[int, list[str]]:
    """The DrugBank ids of each PubChem compound; none when the file could not be had."""
    identifiers: dict[int, list[str]] = {}
    for row in read_table(files[PUBCHEM], "\t") if PUBCHEM in files else ():
        identifiers.setdefault(int(row["pubchem_id"]), []).append(row["drugbank_id"])
    return identifiers
