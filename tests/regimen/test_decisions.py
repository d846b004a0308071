import pytest

from ddi_core.clinical import Severity
from ddi_core.errors import InputError

REGIMEN = ["simvastatin", "warfarin", "amiodarone"]


def names(pairs):
    return {(pair.a, pair.b) for pair in pairs}


def test_adding_a_drug_shows_just_what_is_new(library):
    change = library.change(library.check(REGIMEN), add="clarithromycin")
    assert names(change.new.pairs) == {
        ("amiodarone", "clarithromycin"),
        ("clarithromycin", "simvastatin"),
        ("clarithromycin", "warfarin"),
    }
    assert not change.gone.pairs and not change.shifts


def test_stopping_an_inhibitor_warns_that_a_level_will_fall(library):
    change = library.change(library.check(REGIMEN), remove="amiodarone")
    assert names(change.gone.pairs) == {("amiodarone", "simvastatin"), ("amiodarone", "warfarin")}
    assert any(
        shift.startswith("Stopping amiodarone can lower the level of warfarin") for shift in change.shifts
    )


def test_stopping_an_inducer_warns_that_a_level_will_rise(library):
    report = library.check("rifampin, warfarin")
    assert "can raise the level of warfarin" in library.change(report, remove="rifampin").shifts[0]
    assert library.change(report, remove="warfarin").shifts == []


def test_removing_one_of_two_products_keeps_the_ingredient_that_the_other_holds(builtin):
    change = builtin.change(builtin.check(["Percocet", "Tylenol", "warfarin"]), remove="Tylenol")
    assert [medicine.drug for medicine in change.after.medicines] == [
        "acetaminophen",
        "oxycodone",
        "warfarin",
    ]
    assert [found.name for found in change.gone.duplicates] == ["acetaminophen"]


def test_a_drug_that_is_not_taken_cannot_be_stopped(builtin):
    with pytest.raises(InputError, match="aspirin is not in the regimen"):
        builtin.change(builtin.check(REGIMEN), remove="aspirin")


def test_substitutes_are_ranked_against_the_rest_without_the_replaced_drug(library):
    ranked = library.substitutes(library.check("simvastatin, clarithromycin"), "simvastatin")
    order = [candidate.drug for candidate in ranked]
    assert "simvastatin" not in order
    assert order.index("rosuvastatin") < order.index("lovastatin")
    assert ranked[order.index("lovastatin")].worst == Severity.CONTRAINDICATED
    assert {pair.b for candidate in ranked for pair in candidate.pairs} == {"clarithromycin"}


def test_substitutes_can_come_from_a_named_class_or_an_atc_code(builtin):
    report = builtin.check("omeprazole, clopidogrel")
    assert "famotidine" in [
        candidate.drug for candidate in builtin.substitutes(report, "omeprazole", "A02BA")
    ]
    with pytest.raises(InputError, match="is not a class"):
        builtin.substitutes(report, "omeprazole", "tonics")


def test_an_unchecked_candidate_never_ranks_as_the_safest(full):
    unchecked = [
        candidate.unchecked for candidate in full.substitutes(full.check("ibuprofen, warfarin"), "ibuprofen")
    ]
    assert set(unchecked) == {False, True}
    assert unchecked == sorted(unchecked)


def test_a_withdrawn_drug_is_never_offered(full):
    offered = [candidate.drug for candidate in full.substitutes(full.check("simvastatin"), "simvastatin")]
    assert full.index["cerivastatin"] in full.classes["Statins"].members
    assert "pravastatin" in offered and "cerivastatin" not in offered
