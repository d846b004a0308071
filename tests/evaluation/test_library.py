import numpy as np

from ddi_core.evaluation.library import compare_models
from ddi_core.library.similarities import stored_similarities


def test_every_model_is_measured_on_every_kind_of_hold_out(builtin):
    some = np.ix_(*[np.arange(0, len(builtin.names), 4)] * 2)
    similarities = {key: matrix[some] for key, matrix in stored_similarities(builtin).items()}
    tables = compare_models(similarities, builtin.array("labels")[some], {}, repeats=1)
    hidden = [table.title.removeprefix("15% hidden: ") for table in tables]
    assert hidden == ["pairs", "drugs", "one new drug", "two new drugs"]
    for table in tables:
        auroc = {row["model"]: float(row["AUROC"]) for row in table.rows}
        assert len(auroc) == 7
        assert auroc["Ensemble"] > auroc["Partner counts"]
