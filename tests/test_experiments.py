import pytest

from ddi_core import experiments
from ddi_core.errors import LibraryError
from ddi_core.evaluation import zhang


@pytest.fixture
def one_share(monkeypatch):
    monkeypatch.setattr(zhang, "SHARES", zhang.SHARES[:1])


def test_zhangs_results_are_reproduced(one_share, mirror, full_home, monkeypatch):
    monkeypatch.setenv("DDI_HOME", str(full_home))
    tables = {table.title: table.rows for table in experiments.zhang(1, mirror)}

    auroc = {
        (row["name"], row["figures"]): float(row["15%"]) for row in tables["Table 1: AUROC, pairs hidden"]
    }
    assert len(auroc) == 2 * 7 + 2
    for method in ("NN-Chemical", "NN-LabelSE"):
        assert auroc[method, "measured"] == pytest.approx(auroc[method, "paper"], abs=0.01)
    assert auroc["Ensemble", "measured"] > auroc["LP-AllSim", "measured"] > auroc["LP-AllSim", "paper"]
    for row in tables["Similarity alone as the score"][:2]:
        assert row["AUROC"] == pytest.approx(row["paper"], abs=0.001)
    listed, others = (float(row["score"].split()[0]) for row in tables["Novel predictions against DrugBank"])
    assert listed > others
    assert len(tables["Case studies"]) == 4


def test_zhang_says_what_it_left_out_without_the_full_library(mirror, monkeypatch):
    monkeypatch.setattr(experiments, "run_zhang", lambda *_: [])
    assert "ddi build" in experiments.zhang(1, mirror)[-1].rows[0]["not run"]


def test_demirsoy_asks_for_the_full_library(tmp_path):
    with pytest.raises(LibraryError, match="ddi build"):
        experiments.demirsoy(1, tmp_path)
