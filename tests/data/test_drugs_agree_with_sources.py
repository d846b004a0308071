"""data/drugs.tsv against the public sources. A wrong identifier would give a drug another's records."""

import csv
import gzip
import json
import re
from collections import defaultdict

import pytest
from rdkit import Chem, rdBase

from ddi_core.paths import DATA
from ddi_core.sources import drugbank, own, rxterms, who
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.published import read_table
from ddi_core.sources.tables import read_rows

FIELDS = ("drugbank", "rxcui", "atc", "smiles")


class Sources:
    """One method a field: does the value belong to the drug?"""

    def __init__(self, files):
        self.moieties = Moieties()
        self.entries = drugbank.read_entries(files)
        self.atc_names = who.read_atc_names(files)
        self.rxcui_names = read_rxcui_names(files)

    def drugbank(self, drug, identifier):
        return identifier in self.entries and self.is_name_of(drug, self.entries[identifier].name)

    def rxcui(self, drug, identifier):
        return any(self.is_name_of(drug, name) for name in self.rxcui_names[identifier])

    def atc(self, drug, code):
        name = self.atc_names.get(code, "")
        listed = any(code in self.entries[identifier].atc for identifier in drug.drugbank)
        return self.is_name_of(drug, name) or (listed and not who.is_combination(name))

    def smiles(self, drug, smiles):
        """The key's first block is the skeleton; the second counts too where we draw stereochemistry."""
        published = self.entries[drug.drugbank[0]].smiles if drug.drugbank else ""
        length = 25 if "@" in smiles else 14
        return inchikey(smiles)[:length] == inchikey(published)[:length]

    def is_name_of(self, drug, name):
        ours = {alias.lower() for alias in (drug.name, *drug.synonyms)}
        without_remark = re.split(r", | \(", name)[0]
        return not ours.isdisjoint([name.lower(), *self.moieties.stems(without_remark)])


def read_rxcui_names(files):
    names = defaultdict(set)
    for rxcui, name in rxterms.read_ingredient_names(files).items():
        names[rxcui].add(name)
    for name, entry in json.loads(files["ddinter_rxcui.json"].read_bytes())["mappings"].items():
        names[entry["rxcui"]].add(name)
    # Only PharmGKB has the drugs that are not sold in the US. Some of its cells are very long.
    csv.field_size_limit(2**24)
    for row in read_table(files["pharmgkb_drugs.tsv"], "\t"):
        for rxcui in re.findall(r"\d+", row["RxNorm Identifiers"]):
            names[rxcui].add(row["Name"])
    return names


def inchikey(smiles):
    with rdBase.BlockLogs():
        return Chem.MolToInchiKey(Chem.MolFromSmiles(smiles))


def values(drug, field):
    return drug.smiles.split() if field == "smiles" else getattr(drug, field)


@pytest.fixture(scope="module")
def drugs():
    return {drug.name: drug for drug in own.read_drugs()}


@pytest.fixture(scope="module")
def sources(files):
    return Sources(files)


@pytest.fixture(scope="module")
def exceptions():
    return read_rows(DATA / "source_exceptions.tsv", ("drug", "field", "reason"))


@pytest.mark.parametrize("field", FIELDS)
def test_the_disagreements_are_exactly_the_written_exceptions(field, drugs, sources, exceptions):
    agrees = getattr(sources, field)
    checked = [(drug, value) for drug in drugs.values() for value in values(drug, field)]
    disagreeing = [drug.name for drug, value in checked if not agrees(drug, value)]
    print(f"{field}: {len(checked) - len(disagreeing)} of {len(checked)} agree")
    assert len(checked) > 500
    assert sorted(disagreeing) == sorted(row["drug"] for row in exceptions if row["field"] == field)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(
    ("name", "lookalike"),
    [("hydralazine", "hydroxyzine"), ("quinine", "quinidine"), ("prednisone", "prednisolone")],
)
def test_a_lookalikes_value_is_a_disagreement(field, name, lookalike, drugs, sources):
    assert not getattr(sources, field)(drugs[name], values(drugs[lookalike], field)[0])


def test_every_exception_names_a_drug_a_field_and_a_reason(drugs, exceptions):
    for row in exceptions:
        assert row["drug"] in drugs
        assert row["field"] in FIELDS
        assert row["reason"]


def test_no_two_drugs_share_a_structure(drugs):
    keys = [inchikey(drug.smiles) for drug in drugs.values() if drug.smiles]
    assert len(set(keys)) == len(keys)


def test_no_product_has_the_name_of_a_drug(drugs):
    taken = {name.lower() for drug in drugs.values() for name in (drug.name, *drug.synonyms, *drug.brands)}
    assert taken.isdisjoint(product.lower() for product in own.read_products(drugs))


def test_brands_and_products_have_the_ingredients_that_rxterms_gives(drugs, sources, files):
    published = defaultdict(list)
    for alias in json.loads(gzip.decompress(files["rxterms_aliases.json.gz"].read_bytes()))["aliases"]:
        published[alias["alias_norm"]].append(alias["canonical_norm"].split(" / "))
    ours = {brand: [drug] for drug in drugs.values() for brand in drug.brands}
    for product, medicines in own.read_products(drugs).items():
        ours[product] = [drugs[medicine.drug] for medicine in medicines]

    def are_the_same(ingredients, names):
        matches = [[sources.is_name_of(drug, name) for name in names] for drug in ingredients]
        return all(map(any, matches)) and all(map(any, zip(*matches, strict=True)))

    checked = {brand: published[brand.lower()] for brand in ours if brand.lower() in published}
    disagreeing = {
        brand: packs
        for brand, packs in checked.items()
        if not any(are_the_same(ours[brand], names) for names in packs)
    }
    print(f"brands: {len(checked) - len(disagreeing)} of {len(checked)} agree; {len(ours)} in all")
    assert len(checked) > 500
    # RxTerms files this enantiomer under its racemate; the two have different labels.
    assert disagreeing == {"Recorlev": [["ketoconazole"]]}
