import gzip
import pickle

import numpy as np
import pytest

from ddi_core.errors import SourceError
from ddi_core.sources import ogb


@pytest.fixture
def invented(tmp_path):
    files = {name: tmp_path / name for name in ogb.FILES}
    files[ogb.DRUGS].write_bytes(gzip.compress(b"node idx,drug id\n0,DB1\n1,DB2\n2,DB3\n3,DB4\n"))
    files[ogb.TRAIN].write_bytes(gzip.compress(b"1,0\n"))
    for name, pair in zip(ogb.HELD_OUT, ([0, 2], [3, 2]), strict=True):
        arrays = {"edge": np.tile(pair, (100, 1)).astype("<i8"), "edge_neg": np.tile([1, 3], (100, 1))}
        files[name].write_bytes(pickle.dumps("header", 2) + pickle.dumps(arrays, 2))
    return files


def test_pairs_come_from_all_three_files_and_leave_out_the_negatives(invented):
    drugs, interacts = ogb.read_interactions(invented)
    assert drugs == ["DB1", "DB2", "DB3", "DB4"]
    assert np.argwhere(np.triu(interacts)).tolist() == [[0, 1], [0, 2], [2, 3]]


def test_a_pickle_is_never_run(invented, tmp_path):
    made = tmp_path / "made"
    invented[ogb.HELD_OUT[0]].write_bytes(f"cos\nmkdir\n(V{made}\ntR.".encode())
    with pytest.raises(SourceError, match="no array of pairs"):
        ogb.read_interactions(invented)
    assert not made.exists()


def test_the_published_files_hold_all_their_pairs(files):
    drugs, interacts = ogb.read_interactions(files)
    assert (len(drugs), np.triu(interacts).sum()) == (4267, 1_334_889)
