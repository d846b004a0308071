from collections import defaultdict

import numpy as np

from ddi_core.evaluation.zhang_cases import Propagated, case_studies, drugbank_check


def symmetric(*upper):
    matrix = np.zeros((4, 4))
    matrix[np.triu_indices(4, 1)] = upper
    return matrix + matrix.T


PROPAGATED = Propagated(symmetric(0.9, 0.6, 0.1, 0.2, 0.1, 0.1), 0.5, symmetric(1, 0, 0, 0, 0, 0) > 0)
WITH_PROFILE = np.array([True, True, True, False])


def test_the_drugbank_check_counts_only_novel_pairs():
    rows = drugbank_check(PROPAGATED, symmetric(1, 1, 1, 0, 0, 0) > 0, WITH_PROFILE).rows
    assert [(row["score"], row["flagged"]) for row in rows] == [("0.6000", "1 of 1"), ("0.2000", "0 of 1")]


def test_case_studies_keep_novel_pairs_apart():
    members = defaultdict(list, {"Statins": [1, 2, 3], "Macrolides": [0]})
    rows = {row["case"]: row for row in case_studies(PROPAGATED, members, WITH_PROFILE).rows}
    statins = rows["Statins with Macrolides"]
    assert (statins["flagged"], statins["novel flagged"]) == ("2 of 2", "1 of 1")
    assert rows["SSRIs with hydrocodone"]["flagged"] == "0 of 0"
