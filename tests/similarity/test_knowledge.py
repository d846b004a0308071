"""The readers and the joins, on invented files in each publisher's layout."""

import gzip
from math import sqrt

import numpy as np
import pytest

from ddi_core.clinical import Drug, Role
from ddi_core.similarity.fingerprints import ecfp_bits
from ddi_core.similarity.knowledge import Knowledge
from ddi_core.similarity.registry import SIMILARITIES

DRUGS = [
    Drug(
        "alpha",
        ("DB00001", "DB00011"),
        atc=("C10AA01",),
        smiles="CCO",
        side_effects=("ours",),
        targets=("GB",),
    ),
    Drug("beta", ("DB00002",), atc=("C10AB02",), smiles="CCCO", cas=("1-2-3",)),
    Drug("gamma", ("DB00003",), smiles="C(("),
    Drug(
        "delta",
        targets=("GA", "a ribosome"),
        roles=(Role("CYP3A", "strong", "inhibitor"), Role("P-gp", "", "substrate")),
        side_effects=("rash",),
        indications=("gout",),
    ),
]
TEXTS = {
    "sider4_side_effects.tsv.gz": "CID100000001\tCID000000001\tC1\tLLT\tC1\tSkin rash\n"
    "CID100000001\tCID000000001\tC1\tPT\tC1\tRash\nCID100000002\tCID000000022\tC2\tPT\tC2\tCough\n"
    "CID100000003\tCID000000003\tC3\tPT\tC3\tNausea\nCID100000009\tCID000000009\tC3\tPT\tC3\tNausea\n",
    "sider4_names.tsv": "StitchCID1\tName\nCID100000002\tBeta\nCID100000009\tomega\n",
    "offsides_decagon.csv.gz": "CID000000001,C4,Fall\nSTITCH,Id,Name\nCID000000002,C4,fall\n",
    "drugbank_structures.csv": "DrugBank ID,PubChem Compound ID\nDB00011,1\nDB00002,\n",
    "drugbank_pubchem.tsv": "drugbank_id\tpubchem_id\nDB00001\t3\nDB00003\t3\n",
    "drugbank_proteins.csv": "actions,category,drugbank_id,uniprot_id\nagonist,target,DB00001,P1\n"
    ",target,DB00011,P3\n,target,DB00002,P2\nsubstrate|inhibitor,enzyme,DB00002,P4\n,target,DB09999,P2\n",
    "drugbank_targets.fasta": ">drugbank_target|P1 A (DB00001)\nWW\nCC\n"
    ">drugbank_target|P3 Wall (DB00011)\nGG\n",
    "uniprot_sequences.csv": "Gene,Target Sequence\nP1,AAAA\nP2,WW\n",
    "hgnc_uniprot.tsv": "HGNC ID\tApproved symbol\tUniProt ID(supplied by UniProt)\n"
    "H1\tGA\tP0, P1\nH2\tGB\tP2\nH4\tCYP3A4\tP4\nH5\tGC\t\n",
    "hgnc_entrez.tsv": "HGNC ID\tApproved symbol\tNCBI Gene ID\nH1\tGA\t1\nH2\tRENAMED\t2\nH5\tGC\t\n",
    "biogrid.txt": "1 7\n7 2\n",
    "ctd_gene_pathways.csv.gz": '# Fields\nGA,1,Clotting,R1\nCYP3A4,4,"Uptake, renal",R2\n',
    "ctd_chemical_diseases.csv.gz": "#\nAlpha,D1,,Gout,M1,therapeutic,1\n"
    "Other,D2,1-2-3,Acne,M2,therapeutic,1\n"
    "Dust,D3,,Acne,M2,marker/mechanism,1\n",
    "who_atc.csv": "atc_code,atc_name\nC10,Lipid agents\n",
}


@pytest.fixture
def knowing(tmp_path):
    for name, text in TEXTS.items():
        (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())

    def find(name):
        return [position for position, drug in enumerate(DRUGS) if drug.name == name]

    return lambda names=TEXTS: Knowledge(DRUGS, find, {name: tmp_path / name for name in names}, tmp_path)


def terms(profile):
    return [set(profile.terms_of(drug)) for drug in range(len(DRUGS))]


def similarity(known, key):
    return SIMILARITIES[key].measure(known, SIMILARITIES[key].gather(known))


def test_side_effects_join_by_a_salts_id_by_name_and_only_then_by_connectivity(knowing):
    profile = knowing().label_side_effects
    assert terms(profile) == [{"rash"}, {"cough"}, {"nausea"}, {"rash"}]
    assert (profile.unjoined, profile.filled) == (["omega"], 1)
    assert terms(knowing().offlabel_side_effects()) == [{"fall"}, {"fall"}, set(), set()]


def test_diseases_join_by_name_or_cas_number(knowing):
    profile = knowing().diseases()
    assert (terms(profile), profile.unjoined) == ([{"gout"}, {"acne"}, set(), {"gout"}], ["dust"])


def test_atc_profiles_hold_every_level(knowing):
    assert terms(knowing().atc_classes())[0] == {"C", "C10 Lipid agents", "C10A", "C10AA", "C10AA01"}


def test_an_unreadable_structure_is_reported_and_absent(knowing):
    profile = knowing().structures(ecfp_bits)
    assert (profile.matrix.any(axis=1).tolist(), profile.unjoined) == ([True, True, False, False], ["gamma"])


def test_drugbanks_proteins_and_ours_meet_by_gene_symbol(knowing):
    proteins = knowing().proteins
    assert terms(proteins.profile("target")) == [{"GA", "Wall (P3)"}, {"GB"}, set(), {"GA", "a ribosome"}]
    assert terms(proteins.profile("enzyme")) == [set(), {"CYP3A4"}, set(), {"CYP3A4"}]
    assert terms(proteins.pathways())[3] == {"Clotting", "Uptake, renal"}
    assert proteins.profile("target").unjoined == ["a ribosome"]


def test_targets_are_compared_by_sequence_and_by_distance(knowing):
    targets = similarity(knowing(), "target")
    assert targets[0, 1] == pytest.approx(22 / sqrt(40 * 22) / 2)
    assert targets[0, 3] == pytest.approx(1 / 4)
    assert similarity(knowing(), "ppi")[0, 1] == pytest.approx(0.9 / np.e)


def test_without_sequences_targets_are_compared_by_those_shared(knowing):
    known = knowing(["drugbank_proteins.csv", "hgnc_uniprot.tsv"])
    assert similarity(known, "target")[0, [1, 3]].tolist() == pytest.approx([0, 1 / 3])


@pytest.mark.parametrize("absent", TEXTS)
def test_any_file_may_be_absent(absent, knowing):
    known = knowing(TEXTS.keys() - {absent})
    for key in SIMILARITIES.keys() - {"chemical"}:
        assert similarity(known, key).shape == (4, 4)
    assert "rash" in terms(known.label_side_effects)[3]
