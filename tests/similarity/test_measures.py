from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from ddi_core.similarity.measures import idf, mean_over_pairs, resnik, tanimoto, weighted_tanimoto
from ddi_core.similarity.profile import Profile

# The last drug has no terms.
PROFILES = np.array([[1, 1, 0, 0], [1, 1, 1, 0], [1, 0, 0, 1], [0, 0, 0, 0]], bool)


def test_tanimoto_is_shared_over_united():
    expected = [[0, 2 / 3, 1 / 3], [2 / 3, 0, 1 / 4], [1 / 3, 1 / 4, 0]]
    np.testing.assert_allclose(tanimoto(PROFILES)[:3, :3], expected, rtol=1e-6)


def test_idf_counts_only_the_drugs_that_have_the_source():
    np.testing.assert_allclose(idf(PROFILES), [0, log(3 / 2), log(3), log(3)])


def test_a_term_that_every_drug_has_weighs_nothing():
    similarity = weighted_tanimoto(PROFILES)
    assert similarity[0, 1] == pytest.approx(log(3 / 2) / (log(3 / 2) + log(3)))
    assert similarity[0, 2] == 0


def test_resnik_takes_the_rarest_class_over_all_of_both_drugs_codes():
    classes = [{"C", "C10"}, {"C", "C10", "N"}, {"C", "C09"}, {"N"}]
    similarity = resnik(Profile.of(classes).matrix)
    assert similarity[0, 1] == pytest.approx(log(4 / 2) / log(4))
    assert similarity[0, 2] == pytest.approx(log(4 / 3) / log(4))
    assert similarity[1, 3] == pytest.approx(log(4 / 2) / log(4))
    assert similarity[0, 3] == 0


def test_mean_over_pairs_averages_every_pair_of_terms():
    between = np.array([[1, 0.2, 0.6], [0.2, 1, 0], [0.6, 0, 1]])
    profiles = np.array([[1, 1, 0], [1, 0, 1]], bool)
    assert mean_over_pairs(profiles, between)[0, 1] == pytest.approx((1 + 0.6 + 0.2 + 0) / 4)


@pytest.mark.parametrize("measure", [tanimoto, weighted_tanimoto, resnik])
@given(profiles=arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=7)))
def test_a_similarity_is_symmetric_bounded_and_absent_where_a_drug_has_no_terms(measure, profiles):
    similarity, covered = measure(profiles), profiles.any(axis=1)
    np.testing.assert_array_equal(similarity, similarity.T)
    np.testing.assert_array_equal(np.isfinite(similarity), np.outer(covered, covered))
    assert not (similarity < 0).any() and not (similarity > 1).any()
    assert not similarity.diagonal()[covered].any()


def test_our_own_terms_stand_in_only_where_none_are_published():
    profile = Profile.of([{"rash", "cough"}, set(), set()], own=[["nausea"], ["rash"], []])
    assert [profile.terms_of(drug) for drug in range(3)] == [["cough", "rash"], ["rash"], []]
    assert profile.filled == 1
