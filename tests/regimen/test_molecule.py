import json

import pytest

from ddi_core.errors import InputError
from ddi_core.regimen.molecule import score_molecule

# Lovastatin without the methyl group on its ring.
MEVASTATIN = "CCC(C)C(=O)OC1CCC=C2C=CC(C)C(CCC3CC(O)CC(=O)O3)C12"
FLUOXETINE = "CNCCC(Oc1ccc(cc1)C(F)(F)F)c1ccccc1"


def test_a_new_statin_gets_the_statins_partners(library):
    report = score_molecule(library, f" {MEVASTATIN}\n")
    partners = {partner.drug: partner for partner in report.partners}
    assert report.same_as == []
    assert report.similar[0].drug in ("lovastatin", "simvastatin")
    assert partners["clarithromycin"].above_cutoff and not partners["amoxicillin"].above_cutoff
    assert len(partners) > 0.85 * len(library.names)
    json.dumps(report, allow_nan=False)


def test_a_library_drug_is_recognised_through_its_salt(library):
    base, salt = score_molecule(library, FLUOXETINE), score_molecule(library, f"Cl.{FLUOXETINE}")
    assert base.same_as == salt.same_as == ["fluoxetine"]
    assert "this is fluoxetine" in base.notes[0] and "Only the largest" in salt.notes[0]
    assert salt.partners == base.partners
    assert "fluoxetine" not in [partner.drug for partner in base.partners]


def test_a_mineral_salt_is_not_taken_apart(builtin):
    assert score_molecule(builtin, "[K+].[Cl-]").same_as == ["potassium chloride"]


def test_a_drug_that_is_the_smaller_part_is_named_as_left_out(builtin):
    assert "Left out: lithium." in score_molecule(builtin, "[Li+].[Li+].[O-]C([O-])=O").notes[0]


def test_a_molecule_like_no_drug_says_so(builtin):
    assert any("low score here means little" in note for note in score_molecule(builtin, "[Xe]").notes)


def test_structure_alone_beats_partner_counts(library):
    counts, structure, _ = library.document("molecule")["measured"]
    assert structure["AUROC"] > counts["AUROC"] + 0.05


@pytest.mark.parametrize(
    ("smiles", "cause"),
    [
        (" ", "empty"),
        ("aspirin", "not a valid SMILES"),
        ("C1CC", "not a valid SMILES"),
        ("C(C)(C)(C)(C)C", "not a valid SMILES"),
        ("CC O", "not a valid SMILES"),
        ("CCO\nCCN", "not a valid SMILES"),
        ("CC≡N", "not a valid SMILES"),
        ("CC*", "wildcard"),
        ("C" * 401, "401 atoms"),
        ("C1CC1" * 31, "31 rings"),
        ("C" * 100_000, "100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_smiles_is_refused_with_its_cause(smiles, cause, builtin):
    with pytest.raises(InputError, match=cause):
        score_molecule(builtin, smiles)
