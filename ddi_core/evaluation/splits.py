"""Hold-outs. Hiding a pair hides both of its orders."""

from typing import NamedTuple

import numpy as np

from ddi_core.models.validation import Pairs, take, visible_pairs, without

PAIRS, DRUGS, ONE_NEW, TWO_NEW = "pairs", "drugs", "one new drug", "two new drugs"


class Split(NamedTuple):
    train: np.ndarray  # the labels, with the test pairs hidden
    tests: dict[str, Pairs]  # the first entry holds every test pair, and any others are parts of it


def hide_pairs(labels: np.ndarray, share: float, seed: int) -> Split:
    """Hide a random share of the visible pairs."""
    pairs = visible_pairs(labels)
    count = len(pairs[0])
    test = take(pairs, np.random.default_rng(seed).permutation(count) < round(share * count))
    return Split(without(labels, test), {PAIRS: test})


def hide_drugs(labels: np.ndarray, share: float, seed: int) -> Split:
    """Hide every pair of a random share of the drugs that have visible pairs."""
    pairs = visible_pairs(labels)
    drugs = np.union1d(*pairs)
    new = np.random.default_rng(seed).choice(drugs, round(share * len(drugs)), replace=False)
    newcomers = np.isin(pairs, new).sum(axis=0)
    parts = {DRUGS: newcomers > 0, ONE_NEW: newcomers == 1, TWO_NEW: newcomers == 2}
    tests = {name: take(pairs, part) for name, part in parts.items()}
    return Split(without(labels, tests[DRUGS]), tests)


HOLD_OUTS = {PAIRS: hide_pairs, DRUGS: hide_drugs}
