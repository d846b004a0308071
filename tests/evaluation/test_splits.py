import numpy as np

from ddi_core.evaluation.splits import DRUGS, ONE_NEW, PAIRS, TWO_NEW, hide_drugs, hide_pairs

# Ten drugs with records, and two with none.
LABELS = np.pad(np.where(np.eye(10), np.nan, 1), (0, 2), constant_values=np.nan)


def test_a_hidden_pair_is_hidden_in_both_orders():
    train, tests = hide_pairs(LABELS, 0.2, 0)
    first, second = tests[PAIRS]
    assert LABELS[first, second].tolist() == [1] * 9
    assert np.isnan(train[first, second]).all() and np.isnan(train[second, first]).all()
    assert np.nansum(train) == 2 * 36


def test_a_hidden_drug_loses_every_pair():
    train, tests = hide_drugs(LABELS, 0.3, 0)
    assert np.isnan(train).all(axis=1).sum() == 3 + 2
    assert {name: len(pairs[0]) for name, pairs in tests.items()} == {DRUGS: 24, ONE_NEW: 21, TWO_NEW: 3}
