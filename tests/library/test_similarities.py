import numpy as np

from ddi_core.library.similarities import stored_pair_features, stored_similarities
from ddi_core.similarity.registry import SIMILARITIES


def test_the_built_in_library_has_what_our_tables_can_give(builtin):
    assert SIMILARITIES.keys() - stored_similarities(builtin).keys() == {"offlabel", "ppi", "pathway"}


def test_the_full_library_has_every_source_for_many_drugs(full):
    summaries = full.document("similarities")
    assert list(summaries) == list(SIMILARITIES)
    assert all(summary["drugs"] > (550 if key == "offlabel" else 1200) for key, summary in summaries.items())


def test_a_drug_is_found_under_a_retired_pubchem_id(full):
    assert full.array("profile.offlabel")[full.index["warfarin"]].any()


def test_our_tables_fill_in_for_a_drug_that_is_newer_than_the_sources(full):
    nirmatrelvir = full.index["nirmatrelvir"]
    having = {key for key in SIMILARITIES if np.isfinite(full.array(f"similarity.{key}")[nirmatrelvir]).any()}
    assert having >= {"molecule", "label", "target", "enzyme"}


def test_every_source_finds_two_tricyclics_nearer_than_an_unrelated_drug(library):
    drug, near, far = (library.index[name] for name in ("amitriptyline", "nortriptyline", "lisinopril"))
    for key in library.document("similarities"):
        row = library.array(f"similarity.{key}")[drug]
        assert row[near] > np.nan_to_num(row[far]), key


def test_pair_features_match_actors_with_substrates(library):
    features, index = stored_pair_features(library), library.index
    assert features["inhibition"][index["simvastatin"], index["clarithromycin"]] >= 1
    assert features["induction"][index["simvastatin"], index["rifampin"]] >= 1
    assert features["inhibition"][index["lithium"], index["clarithromycin"]] == 0
