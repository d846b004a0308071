import json
import subprocess
import sys

import numpy as np
import pytest

from ddi_core.paths import ROOT
from ddi_core.regimen.similarity_evidence import (
    NOT_IN_LIBRARY,
    drug_profile,
    pair_similarities,
    shared_proteins,
)
from ddi_core.similarity.registry import SIMILARITIES


def evidence(library, first, second):
    return {
        item.key: item for item in pair_similarities(library, library.index[first], library.index[second])
    }


def test_two_statins_share_their_target_and_class(library):
    found = evidence(library, "simvastatin", "lovastatin")
    assert list(found) == list(SIMILARITIES)
    assert "HMGCR" in found["target"].shared
    assert found["atc"].shared[0].startswith("C10AA")
    assert found["molecule"].percentile > 99 and found["molecule"].shared_count > 30
    assert found == evidence(library, "lovastatin", "simvastatin")
    json.dumps(list(found.values()), allow_nan=False)


def test_a_percentile_is_the_share_of_pairs_that_are_less_alike(builtin):
    matrix = builtin.array("similarity.label")
    values = matrix[np.triu(np.isfinite(matrix), 1)]
    found = evidence(builtin, "sertraline", "metformin")["label"]
    assert found.percentile == pytest.approx(100 * (values < found.value).mean(), abs=0.11)
    assert evidence(builtin, "sertraline", "metformin")["atc"].percentile == 0


def test_absent_is_not_shown_as_zero(builtin):
    found = evidence(builtin, "grapefruit", "simvastatin")
    assert (found["molecule"].value, found["molecule"].absent) == (None, "No data for grapefruit.")
    assert (found["pathway"].percentile, found["pathway"].absent) == (None, NOT_IN_LIBRARY)


def test_a_shared_enzyme_gives_each_drugs_role_and_its_origin(library):
    shared = shared_proteins(library, library.index["clarithromycin"], library.index["simvastatin"])
    (enzyme,) = (protein for protein in shared if protein.protein == "CYP3A4")
    assert "strong inhibitor (model-labelled)" in enzyme.first
    assert "sensitive substrate (model-labelled)" in enzyme.second
    assert ("substrate (DrugBank)" in enzyme.second) == library.is_full


def test_a_drugs_profile(library):
    profile = drug_profile(library, library.index["warfarin"])
    sections = {section.key: section for section in profile.sections}
    assert "VKORC1" in sections["target"].terms
    assert bool(sections["pathway"].terms) == (not sections["pathway"].absent) == library.is_full
    assert ("CYP2C9", "enzyme") in [role[:2] for role in profile.roles]


def test_evidence_needs_no_heavy_import():
    code = "import sys, ddi_core.regimen.similarity_evidence; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert not {"pandas", "scipy", "sklearn", "xgboost", "rdkit", "skfp"} & set(loaded.stdout.split())
