import pytest

from ddi_core.evaluation.published import DEMIRSOY

CHARTS = {"Accuracy": 1, "Curves": 2, "Calibration": 2, "Cutoffs": 2, "Source weights": 3, "Features": 2}


@pytest.mark.parametrize("tab", CHARTS)
def test_every_chart_has_a_sentence(visit, library, tab):
    page = visit("models", tab=tab, evidence="twosides")
    assert len(page.figures) + page.markup.count("<svg") == CHARTS[tab]
    assert (
        sum(len(column.markdown) for column in page.app.tabs[list(CHARTS).index(tab)].columns) == CHARTS[tab]
    )
    assert ("agreement with its own rules" in page.text) != library.is_full


def test_accuracy_is_the_stored_figure_for_the_case_chosen(visit, library):
    text = visit("models", hidden="two new drugs").text
    for row in library.document("evaluation")["models"]:
        if row["hidden"] == "two new drugs":
            assert f"{row['model']} {row['AUROC']:.3f} {row['AUPR']:.3f}" in text


def test_the_papers_figures_are_flagged_as_measured_on_other_data(visit):
    text = visit("models", tab="The papers").text
    assert f"{DEMIRSOY['XGBoost']['accuracy']:.3f}" in text
    assert "other data" in text
