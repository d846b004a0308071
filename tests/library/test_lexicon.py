import pytest

from ddi_core.clinical import ROUTES, Drug, Medicine, Status
from ddi_core.library.phrasebook import Meaning, Phrasebook
from ddi_core.library.register import Register
from ddi_core.library.spelling import key
from ddi_core.sources import own, pharmgkb
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.words import Kind, read_aliases


@pytest.fixture
def book():
    drugs = [Drug("lisinopril"), Drug("cilostazol"), Drug("sertraline")]
    book = Phrasebook(Register(drugs, {}, Moieties()), {"day": Meaning(Kind.MEASURE)})
    book.add(Kind.GENERIC, [(drug.name, (drug.name,)) for drug in drugs])
    return book


def reads_as(library, text):
    return [(line.status, set(line.medicines)) for line in library.reader.read(text)]


def test_every_label_reads_back(library):
    lexicon = library.reader.lexicon
    for drug in library.names:
        for medicine in (Medicine(drug, route) for route in ("", *ROUTES)):
            if lexicon.absorption.get(str(medicine)) != "systemic" and lexicon.kind(drug) != Kind.VAGUE:
                assert reads_as(library, str(medicine)) == [(Status.MATCHED, {medicine})]


def test_every_name_in_our_tables_reads_as_its_own_row(library):
    rows = {name: (Medicine(d.name),) for d in own.read_drugs() for name in (d.name, *d.synonyms, *d.brands)}
    rows |= {name: (Medicine(drug),) for name, drug in read_aliases().items() if drug in library.index}
    for name, medicines in (rows | own.read_products(library.index)).items():
        if library.reader.lexicon.kind(key(name)) != Kind.FLUID:
            assert reads_as(library, f"{name} 10 mg daily") == [(Status.MATCHED, set(medicines))], name


def test_a_name_that_two_drugs_claim_is_a_choice(book):
    book.add(Kind.BRAND, [("Twin", ("lisinopril",)), ("TWIN", ("sertraline",))])
    assert book.names["twin"] == (Kind.CHOICE, ("lisinopril", "sertraline"))


def test_a_pack_lends_its_name_only_where_that_is_free(book):
    book.add(Kind.BRAND, [("Alpha 3", ("lisinopril", "sertraline")), ("Beta 28 Day", ("cilostazol",))])
    book.add(Kind.BRAND, [("Alpha", ("lisinopril",))])
    book.add_pack_names()
    assert [book.names[name].value for name in ("alpha", "beta")] == [("lisinopril",), ("cilostazol",)]


def test_a_loose_brand_is_trusted_only_if_it_cannot_be_a_combination_or_a_slip(book):
    brands = {"pletal": {"cilostazol"}, "acercomp": {"lisinopril"}, "sertralin": {"sertraline"}}
    book.add_doubtful(brands, combined={"lisinopril"})
    assert (book.names["pletal"].kind, book.names["acercomp"].kind) == (Kind.RARE, Kind.CHOICE)
    assert "sertralin" not in book.names


def test_pharmgkb_brands_gather_every_ingredient(tmp_path):
    path = tmp_path / pharmgkb.DRUGS
    path.write_text("Name\tTrade Names\tBrand Mixtures\nalpha\tOne, Both\tBoth (Alpha + Beta (as salt))\n")
    assert pharmgkb.read_brands({pharmgkb.DRUGS: path}) == {
        "one": {"alpha"},
        "both": {"alpha", "beta (as salt)"},
    }
    assert pharmgkb.read_brands({}) == {}
