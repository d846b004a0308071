from ddi_core.clinical import Medicine, Verdict
from ddi_core.regimen.verdicts import judge_against


def test_every_graded_partner_links_to_its_pair(visit, library):
    pairs = judge_against(library, Medicine("warfarin"), map(Medicine, library.names))
    markup = visit("drug").markup
    assert markup.count('href="pair?a=warfarin&amp;b=') == sum(bool(pair.severity) for pair in pairs)


def test_predictions_list_only_what_no_grade_covers(visit, library):
    pairs = judge_against(library, Medicine("amiodarone"), map(Medicine, library.names))
    markup = visit("drug", name="amiodarone", tab="Predictions").markup
    assert markup.count('href="pair?') == sum(pair.verdict is Verdict.PREDICTED for pair in pairs)


def test_the_profile_has_roles_and_a_structure_where_there_is_one(visit):
    page = visit("drug", name="Coumadin", tab="Profile")
    assert "CYP2C9" in page.text
    assert "<svg" in page.markup
    assert "no structure for grapefruit" in visit("drug", name="grapefruit", tab="Profile").text


def test_an_unknown_name_is_not_replaced_by_the_example(visit):
    text = visit("drug", name="zzqx").text
    assert "zzqx" in text
    assert "graded partner" not in text


def test_a_smiles_is_scored_or_refused_and_stays_out_of_the_url(visit):
    page = visit("drug", tab="New molecule")
    assert "Likeliest partners" in page.text
    page.app.text_input[0].set_value("C1CC(")
    next(button for button in page.app.button if button.label == "Score it").click()
    page.run()
    assert "not a valid SMILES" in page.text
    assert "Likeliest partners" not in page.text
    assert "C1CC" not in str(page.app.query_params)
