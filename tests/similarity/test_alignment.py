from math import sqrt

import numpy as np
import pytest

from ddi_core.similarity import alignment
from ddi_core.similarity.alignment import CACHE_FILE, sequence_similarity

SEQUENCES = ["MKWVTFISLL", "WWCC", "MKWVTFLSLLAA", "WWCC"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        # BLOSUM62 scores W with W 11, C with C 9, G with G 6, and W with G -2.
        ("WWCC", "WW", 22 / sqrt(40 * 22)),
        ("WWWCCC", "WWWGGCCC", (60 - 11 - 1) / sqrt(60 * 72)),
        ("WW", "GG", 0),
        ("WWUC", "WWCC", 1),
        ("W" * 40, "W" * 20, sqrt(1 / 2)),  # beyond the aligner's 8-bit scores
    ],
)
def test_scores_worked_out_on_paper(first, second, expected, tmp_path):
    similarity = sequence_similarity([first, second], tmp_path)
    np.testing.assert_allclose(similarity, [[1, expected], [expected, 1]], rtol=1e-6)


def test_kept_scores_serve_any_order_without_aligning(tmp_path, monkeypatch):
    first = sequence_similarity(SEQUENCES, tmp_path)
    monkeypatch.delattr(alignment, "_align")
    np.testing.assert_array_equal(sequence_similarity(SEQUENCES[::-1], tmp_path), first[::-1, ::-1])
    assert [path.name for path in tmp_path.iterdir()] == [CACHE_FILE]


def test_new_sequences_join_the_kept_ones(tmp_path):
    sequence_similarity(["AAAA", SEQUENCES[2]], tmp_path / "warm")
    warm, cold = (sequence_similarity(SEQUENCES, tmp_path / folder) for folder in ("warm", "cold"))
    np.testing.assert_array_equal(warm, cold)


@pytest.mark.parametrize("kept_bytes", [0, 300])
def test_a_damaged_cache_is_replaced(kept_bytes, tmp_path):
    expected = sequence_similarity(SEQUENCES, tmp_path)
    cache = tmp_path / CACHE_FILE
    cache.write_bytes(cache.read_bytes()[:kept_bytes])
    np.testing.assert_array_equal(sequence_similarity(SEQUENCES, tmp_path), expected)
