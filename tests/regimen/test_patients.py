import pytest

from ddi_core.errors import InputError


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Patient: Ann Example\nwarfarin\nPatient: Bob Example\naspirin", "patient"),
        ("Bed 4\nMRN: 12\nwarfarin\nmrn 13\naspirin", "mrn"),
        ("Room 12A:\nwarfarin\n\nRoom 12B:\naspirin", "room"),
        ("Patient 1: warfarin\nPatient 2: aspirin", "patient"),
    ],
)
def test_patients_are_never_merged_whether_pasted_or_in_a_file(builtin, text, label):
    with pytest.raises(InputError, match=f"different “{label}” headings"):
        builtin.check(text)
    with pytest.raises(InputError, match="never merged"):
        builtin.check_file(text.encode(), "ward.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Bed 4\nPatient: Ann Example\nMRN: 12\nwarfarin\naspirin",
        "Patient: Example, Ann  Page 1 of 2\nwarfarin\nPatient: EXAMPLE, Ann Page 2 of 2\naspirin",
        "Patient 1: warfarin\nPatient 1: aspirin",
        "Name: warfarin\nName: aspirin",
        "PT: 14.2\nwarfarin\nPT: 15\naspirin",
    ],
)
def test_one_patients_headings_are_not_taken_for_several(builtin, text):
    assert [medicine.drug for medicine in builtin.check(text).medicines] == ["aspirin", "warfarin"]
