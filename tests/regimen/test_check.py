import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddi_core.clinical import Medicine, Severity, Verdict
from ddi_core.errors import InputError
from ddi_core.regimen import wording
from ddi_core.regimen.findings import describe
from ddi_core.regimen.verdicts import VERDICTS, Places, judge_grid
from ddi_core.sources import onc

SERIOUS = [
    "simvastatin, clarithromycin",
    "sildenafil, nitroglycerin",
    "phenelzine, fluoxetine",
    "warfarin, amiodarone",
    "oxycodone, alprazolam",
    "tizanidine, ciprofloxacin",
    "clopidogrel, omeprazole",
]


def only_pair(library, text):
    (pair,) = library.check(text).pairs
    return pair


@pytest.mark.parametrize("text", SERIOUS)
def test_serious_pairs_are_major_or_worse(library, text):
    pair = only_pair(library, text)
    assert pair.severity >= Severity.MAJOR
    assert pair.verdict == (Verdict.DOCUMENTED if library.is_full else Verdict.EXPECTED)


@pytest.mark.parametrize(
    "text", ["phenelzine, meperidine", "tizanidine, fluvoxamine", "isosorbide mononitrate, tadalafil"]
)
def test_contraindicated_on_both_libraries(library, text):
    assert only_pair(library, text).severity == Severity.CONTRAINDICATED


@pytest.mark.parametrize(
    ("text", "documented"),
    [
        ("lisinopril, ibuprofen", True),
        ("dabigatran etexilate, ketoconazole", True),
        ("fluticasone propionate, ritonavir", True),
        ("lithium carbonate, hydrochlorothiazide", True),
        ("St John's wort, cyclosporine", True),
        ("alcohol, metronidazole", True),
        ("enoxaparin, warfarin", True),
        ("amoxicillin, loratadine", False),
        ("metformin, atorvastatin", False),
    ],
)
def test_what_is_documented(full, text, documented):
    assert (only_pair(full, text).verdict == Verdict.DOCUMENTED) == documented


@pytest.mark.parametrize(
    "text", ["metoprolol, diltiazem", "calcium carbonate, digoxin", "simvastatin, fenofibrate"]
)
def test_a_conditional_contraindication_is_not_taken_literally(full, text):
    assert Severity.NONE < only_pair(full, text).severity < Severity.CONTRAINDICATED


def test_the_full_library_is_as_large_as_promised(full):
    coverage = full.about["coverage"]
    assert 2800 <= coverage["drugs"] <= 3100
    assert coverage["graded_pairs"] >= 175_000


def test_every_onc_high_priority_pair_is_at_least_major(full, files):
    position = {code: i for i, drug in enumerate(full.drugs) for code in drug.drugbank}
    pairs = [(position[pair.first_id], position[pair.second_id]) for pair in onc.read_pairs(files[onc.HIGH])]
    assert len(pairs) > 1000
    assert min(full.array("graded")[a, b] for a, b in pairs if a != b) >= Severity.MAJOR


def test_installing_the_full_library_never_weakens_a_warning(builtin, full):
    medicines = [*map(Medicine, builtin.names), *(form for form in full.forms if form.drug in builtin.index)]
    small, large = (judge_grid(each, *[Places.of(each, medicines)] * 2).severity for each in (builtin, full))
    assert small.max() == Severity.CONTRAINDICATED
    assert (large >= small).all()


def test_common_drugs_do_not_all_shout(full, samples):
    lines = full.reader.read_all((samples / "most-prescribed.txt").read_text().splitlines())
    medicines = sorted({Medicine(medicine.drug) for line in lines for medicine in line.medicines})
    judged = judge_grid(full, *[Places.of(full, medicines)] * 2)
    upper = np.triu_indices(len(medicines), 1)
    assert (judged.verdict[upper] == VERDICTS.index(Verdict.PREDICTED)).mean() <= 0.03
    assert (judged.severity[upper] >= Severity.MAJOR).mean() <= 0.07


def test_a_rule_that_raises_a_grade_is_shown_beside_it(full):
    (finding,) = full.check("phenelzine, meperidine").findings
    assert (
        "DDInter (1.0): major" in finding.sources
        or "DDInter (2.0 downloads, 2026-04): major" in finding.sources
    )
    assert "not reviewed by a clinician): contraindicated" in finding.sources
    assert finding.sources_disagree


def test_a_rule_names_which_drug_affects_which(library):
    advice = library.check("simvastatin, clarithromycin").findings[0].rules[0]
    assert advice.direction == "Clarithromycin raises the level of simvastatin"
    assert advice.consequence and advice.mechanism and advice.management


def test_a_mechanism_sentence_blames_the_right_drug(full):
    finding = full.check("simvastatin, clarithromycin").findings[0]
    (sentence,) = [
        statement.consequence for statement in finding.supporting if statement.source == "DrugBank"
    ]
    assert " of simvastatin can be " in sentence


@pytest.mark.parametrize(
    "text", ["timolol eye drops, verapamil", "Flonase, ritonavir", "nitroglycerin ointment, sildenafil"]
)
def test_an_absorbed_form_keeps_its_warning(library, text):
    assert only_pair(library, text).severity >= Severity.MODERATE


def test_an_inherited_warning_says_so(library):
    assert (
        "inherited from the systemic drug"
        in library.check("timolol eye drops, verapamil").findings[0].sources
    )


def test_a_barely_absorbed_form_is_quiet_and_says_why(library):
    pair = only_pair(library, "ketoconazole shampoo, simvastatin")
    assert pair.verdict == Verdict.NONE
    assert "barely absorbed" in describe(library, pair).notes[0]


def test_a_drug_that_no_source_covers_is_unchecked_not_quiet(full):
    report = full.check("neon, mupirocin")
    assert (report.pairs[0].verdict, report.uncovered) == (Verdict.UNCHECKED, ["neon"])


def test_the_builtin_library_words_silence_more_cautiously(builtin, full):
    assert wording.verdict(full, Verdict.NONE) == "Nothing found"
    assert "limited" in builtin.check("amoxicillin, loratadine").summary


def test_the_summary_counts_what_no_pair_shows(library):
    assert library.check("Tylenol, Percocet").summary.endswith("2 drugs. 1 duplicate.")
    assert library.check("warfarin, aspirin").summary.endswith("2 drugs. 1 additive risk.")


def test_ingredients_of_one_product_alert_only_when_another_product_brings_one_again(builtin):
    assert builtin.check("Percocet").pairs == []
    report = builtin.check(["Percocet", "Tylenol"])
    assert [(pair.a, pair.b) for pair in report.pairs] == [("acetaminophen", "oxycodone")]
    assert [(found.kind, found.name) for found in report.duplicates] == [("ingredient", "acetaminophen")]


def test_two_drugs_of_one_class_are_duplicates(builtin):
    (found,) = builtin.check("omeprazole, pantoprazole, metformin").duplicates
    assert found == ("class", "Proton pump inhibitors", ("omeprazole", "pantoprazole"))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("amiodarone, citalopram, ondansetron", "QT"),
        ("sertraline, tramadol, sumatriptan", "eroton"),
        ("apixaban, aspirin, sertraline", "leeding"),
        ("oxycodone, lorazepam, gabapentin", "edation"),
        ("oxybutynin, amitriptyline, diphenhydramine", "nticholinergic"),
        ("lisinopril, spironolactone, trimethoprim", "kalaemia"),
        ("losartan, furosemide, naproxen", "Kidney"),
    ],
)
def test_additive_risks(library, text, word):
    assert any(word in risk.name and len(risk.drugs) == 3 for risk in library.check(text).additive)


@pytest.mark.parametrize("text", ["losartan, furosemide", "losartan, furosemide, diclofenac gel"])
def test_the_kidney_triad_needs_all_three_in_the_blood(builtin, text):
    assert not any("Kidney" in risk.name for risk in builtin.check(text).additive)


def test_an_unknown_drug_is_listed_and_the_summary_says_so(builtin):
    report = builtin.check(["warfarin", "zzdrug 10 mg", "aspirin"])
    assert [line.text for line in report.unread] == ["zzdrug 10 mg"]
    assert "1 line not fully read" in report.summary


def test_more_than_a_hundred_drugs_are_refused(builtin):
    assert len(builtin.check(builtin.names[:100]).pairs) == 4950
    with pytest.raises(InputError, match="at most 100"):
        builtin.check(builtin.names[:101])


@given(st.data())
def test_results_never_depend_on_the_order_of_the_list(builtin, data):
    pool = [*builtin.names[::7], "Percocet", "Tylenol", "Bactrim", "Flonase", "diclofenac gel", "zzdrug"]
    lines = data.draw(st.lists(st.sampled_from(pool), max_size=12))
    results = [
        builtin.check(order).to_dict() | {"lines": []} for order in (lines, data.draw(st.permutations(lines)))
    ]
    assert json.dumps(results[0]) == json.dumps(results[1])
