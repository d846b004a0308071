import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddi_core.clinical import Status
from ddi_core.errors import InputError
from ddi_core.regimen.files.regimen import read_regimen

RXNORM = "http://www.nlm.nih.gov/research/umls/rxnorm"
WARFARIN = {"resourceType": "Medication", "id": "m", "code": {"text": "Warfarin 5 MG Oral Tablet"}}


def order(name=None, **fields):
    base = {"resourceType": "MedicationRequest", "status": "active", "subject": {"reference": "Patient/1"}}
    return base | ({"medicationCodeableConcept": {"text": name}} if name else {}) | fields


def bundle(*resources, **fields):
    entries = [{"fullUrl": f"urn:uuid:{n}", "resource": resource} for n, resource in enumerate(resources)]
    return {"resourceType": "Bundle", "entry": entries} | fields


def read(library, *documents):
    text = "\n".join(map(json.dumps, documents)) if documents[1:] else json.dumps(documents[0], indent=1)
    return read_regimen(library, text.encode(), "orders.json")


@pytest.mark.parametrize(
    "documents",
    [
        [order("warfarin")],
        [[order("warfarin", status="on-hold")]],
        [bundle(bundle(order("warfarin", status="draft")))],
        [order(medicationCodeableConcept={"coding": [{"system": RXNORM, "code": "11289"}]})],
        [
            order(
                medicationCodeableConcept={
                    "coding": [{"system": "local", "code": "1191", "display": "warfarin"}]
                }
            )
        ],
        [order(medicationReference={"reference": "#m"}, contained=[WARFARIN])],
        [order(medicationReference={"reference": "https://example.org/Medication/m/_history/2"}), WARFARIN],
        [bundle(WARFARIN, order(medicationReference={"reference": "urn:uuid:0"}))],
        [order(medicationReference={"reference": "Medication/gone", "display": "warfarin"})],
        [
            order(
                resourceType="MedicationStatement",
                status="recorded",
                medication={"concept": {"text": "warfarin"}},
            )
        ],
        [order(medication={"reference": {"reference": "Medication/m"}}), WARFARIN],
    ],
)
def test_every_way_to_name_the_drug(builtin, documents):
    assert [(line.status, line.drugs) for line in read(builtin, *documents)] == [("matched", ["warfarin"])]


def test_a_compounded_medication_is_its_ingredients(builtin):
    parts = [{"itemCodeableConcept": {"text": name}} for name in ("codeine", "acetaminophen")]
    medication = {"resourceType": "Medication", "id": "m", "ingredient": parts}
    lines = read(builtin, order(medicationReference={"reference": "#m"}, contained=[medication]))
    assert {drug for line in lines for drug in line.drugs} == {"codeine", "acetaminophen"}


def test_the_route_counts(builtin):
    (line,) = read(builtin, order("diclofenac", dosageInstruction=[{"route": {"text": "Topical"}}]))
    assert line.drugs == ["diclofenac (topical)"]


@pytest.mark.parametrize(
    "fields",
    [
        *(
            {"status": s}
            for s in ["stopped", "completed", "cancelled", "entered-in-error", "not-taken", "ended"]
        ),
        {"doNotPerform": True},
        {"taken": "n"},
        {"status": "recorded", "adherence": {"code": {"coding": [{"code": "not-taking"}]}}},
        {"status": "recorded", "effectivePeriod": {"end": "2020-01"}},
    ],
)
def test_ended_orders_are_skipped_with_a_reason(builtin, fields):
    (line,) = read(builtin, order("warfarin", **fields))
    assert (line.status, line.drugs) == (Status.SKIPPED, [])
    assert line.reason


@pytest.mark.parametrize(
    ("gap", "cause"),
    [
        (order(medicationReference={"reference": "Medication/gone"}), "missing"),
        (order(), "no drug name"),
        (bundle(link=[{"relation": "next"}]), "one page"),
        ({"medication": "aspirin"}, "not a FHIR resource"),
    ],
)
def test_what_cannot_be_read_is_an_unmatched_line(builtin, gap, cause):
    _, line = read(builtin, order("warfarin"), gap)
    assert line.status is Status.UNMATCHED
    assert cause in line.reason


def test_one_patient_may_be_referred_to_in_several_ways(builtin):
    second = order("aspirin", subject={"reference": "urn:uuid:0"})
    assert len(read(builtin, bundle({"resourceType": "Patient", "id": "1"}, order("warfarin"), second))) == 2


def test_patients_are_never_merged(builtin):
    with pytest.raises(InputError, match="several patients"):
        read(builtin, order("warfarin"), order("aspirin", subject={"reference": "Patient/2"}))


FIELDS = "medication medicationReference medicationCodeableConcept reference concept coding text code"
FIELDS += " contained id subject status dosage route ingredient entry resource resourceType"
JUNK = st.recursive(
    st.sampled_from([None, True, 1, 1.5, "", "#", "#m", "m", "\ud800", "Bundle", "Medication"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=4)
    ),
    max_leaves=8,
)


@given(fields=st.dictionaries(st.sampled_from(FIELDS.split()[:-1]), JUNK, max_size=5))
def test_fields_of_the_wrong_shape_never_lose_the_order(builtin, fields):
    with suppress(InputError):
        assert read(builtin, order(**fields))


def test_the_bulk_sample(library, samples):
    data = (samples / "fhir-medication-requests.ndjson").read_bytes()
    lines = read_regimen(library, data, "sample")
    assert sum(line.status is Status.SKIPPED for line in lines) == len(data.splitlines()) - 7
    assert {"simvastatin", "tacrolimus", "nitroglycerin"} <= {drug for line in lines for drug in line.drugs}
