import re

import pytest


def test_opens_on_the_clinical_answer_and_then_the_models(visit):
    page = visit("pair")
    text = page.text
    assert "Contraindicated simvastatin + clarithromycin" in text
    assert "Clarithromycin raises the level of simvastatin" in text
    assert "model-labelled" in text
    assert text.index("Action") < text.index("What the models say") < text.index("The score is above")


def test_the_contributions_shown_add_up_to_the_score(visit):
    text = visit("pair").text
    parts = [float(value) for value in re.findall(r"\+(\d\.\d{4})", text)]
    total = float(re.search(r"Propagated score (\d\.\d{4})", text)[1])
    assert len(parts) > 2
    assert sum(parts) == pytest.approx(total, abs=0.001)


def test_a_brand_in_a_link_is_read(visit):
    assert "warfarin + amiodarone" in visit("pair", a="Coumadin", b="amiodarone").text


def test_changing_one_drug_of_the_example_keeps_the_other(visit):
    page = visit("pair")
    page.set("a", "colchicine")
    assert "colchicine + clarithromycin" in page.text
    assert {"a", "b"} <= page.app.query_params.keys()


def test_a_barely_absorbed_form_says_why_it_is_quiet(visit):
    text = visit("pair", a="ketoconazole (topical)", b="simvastatin").text
    assert "barely absorbed" in text
    assert "not applied to this form" in text


def test_an_unknown_name_stays_text_and_never_gives_the_example(visit):
    page = visit("pair", a="<img src=x>zzqx", b="warfarin")
    assert "Not checked" in page.text
    assert "zzqx" in page.text
    assert "<img" not in page.markup
    assert "simvastatin" not in page.text


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"a": "", "b": ""}, "Choose two drugs"),
        ({"a": "warfarin"}, "Choose two drugs"),
        ({"a": "warfarin", "b": "Coumadin"}, "a duplicate, not a pair"),
    ],
)
def test_without_two_drugs_there_is_a_message_and_no_verdict(visit, params, message):
    text = visit("pair", **params).text
    assert message in text
    assert "Consequence" not in text


def test_similarities_draw_both_structures_and_name_the_shared_enzyme(visit, library):
    page = visit("pair", tab="Similarities")
    assert page.markup.count("<svg") == 2
    assert "CYP3A4 enzyme" in page.text
    assert ("does not have the source" in page.text) != library.is_full


def test_a_drug_with_no_structure_says_so(visit):
    page = visit("pair", a="grapefruit", b="simvastatin", tab="Similarities")
    assert page.markup.count("<svg") == 1
    assert "no structure for grapefruit" in page.text


def test_classifiers_give_four_probabilities_and_the_kind_where_there_is_one(visit, library):
    page = visit("pair", tab="Classifiers")
    assert all(
        model in page.text for model in ("Ensemble", "Logistic regression", "XGBoost", "Neural network")
    )
    assert ("not an established mechanism" in page.text) == library.is_full
    assert len(page.figures) == 1


def test_twosides_is_shown_or_said_to_be_absent(visit, library):
    expected = "is reported with" if library.is_full else "TWOSIDES is absent"
    assert expected in visit("pair", evidence="twosides").text
