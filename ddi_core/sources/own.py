"""Our own tables of drugs, products and forms, checked row by row."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ddi_core.clinical import ROUTES, Drug, Medicine, Role
from ddi_core.paths import DATA
from ddi_core.sources.tables import Row, read_rows

STRENGTHS = {
    "inhibitor": ("strong", "moderate", "weak"),
    "inducer": ("strong", "moderate", "weak"),
    "substrate": ("sensitive", "moderate", "minor"),
}
PATTERNS = {"drugbank": r"DB\d{5}", "rxcui": r"\d+", "atc": r"[A-Z]\d\d([A-Z]([A-Z](\d\d)?)?)?"}


class Protein(NamedTuple):
    gene: str
    kind: str


class Form(NamedTuple):
    absorption: str  # barely, or systemic
    reason: str


def read_proteins(folder: Path = DATA) -> dict[str, Protein]:
    rows = keyed(read_rows(folder / "proteins.tsv", ("protein", "gene", "kind")), "protein")
    kinds = ("enzyme", "transporter")
    return {name: Protein(row.required("gene"), row.choice("kind", kinds)) for name, row in rows.items()}


def read_tags(folder: Path = DATA) -> dict[str, str]:
    rows = keyed(read_rows(folder / "tags.tsv", ("tag", "meaning")), "tag")
    return {tag: row.required("meaning") for tag, row in rows.items()}


def read_drugs(folder: Path = DATA) -> list[Drug]:
    identity_columns = ("name", "drugbank", "rxcui", "synonyms", "brands", "atc", "smiles")
    action_columns = ("name", "targets", "roles", "tags", "side_effects", "indications")
    identities = keyed(read_rows(folder / "drugs.tsv", identity_columns), "name", lower=True)
    actions = keyed(read_rows(folder / "pharmacology.tsv", action_columns), "name", lower=True)
    for name in identities.keys() - actions.keys():
        raise identities[name].error(f"{name} has no row in pharmacology.tsv")
    for name in actions.keys() - identities.keys():
        raise actions[name].error(f"{name} has no row in drugs.tsv")
    _refuse_shared_names(identities)
    proteins, tags = read_proteins(folder), read_tags(folder)
    return [
        Drug(
            name=name,
            drugbank=_identifiers(identity, "drugbank"),
            rxcui=_identifiers(identity, "rxcui"),
            synonyms=identity.items("synonyms"),
            atc=_identifiers(identity, "atc"),
            smiles=_structure(identity),
            own=True,
            brands=identity.items("brands"),
            targets=action.items("targets"),
            roles=tuple(parse_role(text, proteins, action) for text in action.items("roles")),
            tags=tuple(known(tag, tags, "tags.tsv", action) for tag in action.items("tags")),
            side_effects=action.items("side_effects"),
            indications=action.items("indications"),
        )
        for name, identity in identities.items()
        for action in [actions[name]]
    ]


def read_products(drugs: Collection[str], folder: Path = DATA) -> dict[str, tuple[Medicine, ...]]:
    products = {}
    for name, row in keyed(read_rows(folder / "products.tsv", ("name", "ingredients")), "name").items():
        row.required("ingredients")
        products[name] = tuple(Medicine.parse(text.lower()) for text in row.items("ingredients"))
        for medicine in products[name]:
            known(medicine.drug, drugs, "drugs.tsv", row)
    return products


def read_forms(folder: Path = DATA) -> dict[Medicine, Form]:
    return {
        Medicine(row.required("drug").lower(), row.choice("route", ROUTES)): Form(
            row.choice("absorption", ("barely", "systemic")), row.required("reason")
        )
        for row in read_rows(folder / "forms.tsv", ("drug", "route", "absorption", "reason"))
    }


def parse_role(text: str, proteins: Collection[str], row: Row) -> Role:
    match text.split():
        case [protein, action] if action in STRENGTHS:
            return Role(known(protein, proteins, "proteins.tsv", row), "", action)
        case [protein, strength, action] if strength in STRENGTHS.get(action, ()):
            return Role(known(protein, proteins, "proteins.tsv", row), strength, action)
    raise row.error(f"{text!r} is not a role such as 'CYP3A strong inhibitor'")


def known(name: str, names: Collection[str], table: str, row: Row) -> str:
    if name not in names:
        raise row.error(f"{name!r} is not in {table}")
    return name


def keyed(rows: list[Row], column: str, lower: bool = False) -> dict[str, Row]:
    table: dict[str, Row] = {}
    for row in rows:
        key = row.required(column).lower() if lower else row.required(column)
        if table.setdefault(key, row) is not row:
            raise row.error(f"{key!r} is already on line {table[key].line}")
    return table


def _identifiers(row: Row, column: str) -> tuple[str, ...]:
    for identifier in row.items(column):
        if not re.fullmatch(PATTERNS[column], identifier):
            raise row.error(f"{identifier!r} is not a valid {column} code")
    return row.items(column)


def _structure(row: Row) -> str:
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        if Chem.MolFromSmiles(row["smiles"]) is None:
            raise row.error("the SMILES does not describe a molecule")
    return row["smiles"]


def _refuse_shared_names(identities: dict[str, Row]) -> None:
    """A name or identifier that stood for two drugs would swap one for the other."""
    owners = {name: name for name in identities}
    for name, row in identities.items():
        for column in ("drugbank", "rxcui", "synonyms", "brands"):
            for alias in row.items(column):
                if (owner := owners.setdefault(alias.lower(), name)) != name:
                    raise row.error(f"{alias!r} already stands for {owner}")
