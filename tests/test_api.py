import json
import socket

import pytest
from markdown_it import MarkdownIt
from starlette.applications import Starlette
from starlette.testclient import TestClient

from ddi_core import api
from ddi_core.errors import LibraryError
from ddi_core.regimen.files.regimen import MAX_BYTES


@pytest.fixture
def client(builtin, monkeypatch):
    monkeypatch.setattr(api, "open_library", lambda: builtin)
    with TestClient(Starlette(routes=api.routes)) as client:
        monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was opened"))
        yield client


def bundle(*names, patient="1"):
    orders = [
        {
            "resourceType": "MedicationRequest",
            "id": f"{name[:4]}",
            "subject": {"reference": f"Patient/{patient}"},
        }
        | {"medicationCodeableConcept": {"text": name}}
        for name in names
    ]
    return {"resourceType": "Bundle", "entry": [{"resource": order} for order in orders]}


def call(client, drafts, prefetch, hook="order-sign", **context):
    context = {"userId": "Practitioner/1", "patientId": "1", "draftOrders": bundle(*drafts)} | context
    request = {"hook": hook, "hookInstance": "1", "context": context, "prefetch": prefetch}
    return client.post(f"/cds-services/ddi-{hook}", json=request)


def alerts(response):
    cards = response.json()["cards"]
    return [(card["indicator"], card["summary"]) for card in cards if card["indicator"] != "info"]


@pytest.mark.parametrize(
    "body",
    [
        {"lines": ["Coumadin", "amiodarone"]},
        {"lines": "warfarin\namiodarone"},
        bundle("warfarin", "amiodarone"),
    ],
)
def test_check(client, body):
    (pair,) = client.post("/api/check", json=body).json()["pairs"]
    assert (pair["a"], pair["b"], pair["severity"]) == ("amiodarone", "warfarin", "major")


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        *(
            ("POST", "/api/check", body, 400)
            for body in ["", "{", "[]", '{"lines": [1]}', '{"lines": []}', b"\xff"]
        ),
        ("POST", "/api/check", '{"resourceType": "Patient"}', 400),
        pytest.param("POST", "/api/check", "[" * 100_000, 400, id="nested"),
        pytest.param("POST", "/api/check", b" " * (MAX_BYTES + 1), 413, id="large"),
        pytest.param("POST", "/api/check", iter([b" " * MAX_BYTES, b" "]), 413, id="large, with no length"),
        ("GET", "/api/check", "", 405),
        ("POST", "/cds-services/other", "{}", 404),
        ("POST", "/cds-services/ddi-order-sign", '{"hook": "patient-view"}', 400),
        ("POST", "/cds-services/ddi-order-sign", '{"hook": "order-sign"}', 400),
    ],
)
def test_an_error_is_json_with_a_cause_and_no_result(client, method, path, body, status):
    response = client.request(method, path, content=body)
    assert (response.status_code, list(response.json())) == (status, ["error"])


@pytest.mark.parametrize(
    ("fault", "status"), [(LibraryError("It is damaged."), 503), (KeyError("secret"), 500)]
)
def test_a_fault_is_reported_and_not_logged(client, monkeypatch, caplog, fault, status):
    def fail():
        raise fault

    monkeypatch.setattr(api, "open_library", fail)
    response = client.post("/api/check", json={"lines": ["secret"]})
    assert response.status_code == status
    assert "secret" not in response.text + caplog.text


def test_discovery(client):
    response = client.get("/cds-services", headers={"Origin": "https://example.org"})
    assert [service["hook"] for service in response.json()["services"]] == ["order-select", "order-sign"]
    assert "access-control-allow-origin" not in response.headers


def test_only_major_pairs_with_a_new_order_interrupt(client):
    active = {"medications": bundle("warfarin", "phenelzine", "meperidine")}
    assert alerts(call(client, ["amoxicillin"], active)) == []
    assert ("warning", "Major interaction: amiodarone with warfarin") in alerts(
        call(client, ["amiodarone"], active)
    )


def test_order_select_speaks_of_the_selection(client):
    drafts, none = ["phenelzine", "meperidine", "amoxicillin"], {"medications": None}
    assert alerts(call(client, drafts, none, "order-select", selections=["MedicationRequest/amox"])) == []
    assert alerts(call(client, drafts, none, "order-select", selections=["MedicationRequest/mepe"])) == [
        ("critical", "Contraindicated interaction: meperidine with phenelzine")
    ]
    assert call(client, drafts, none, "order-select", selections=["MedicationRequest/x"]).status_code == 400


@pytest.mark.parametrize(
    ("prefetch", "named"),
    [
        (None, True),
        ({"statements": None}, True),
        ({"statements": {"resourceType": "MedicationStatement", "id": "s"}}, True),
        ({"medications": {"resourceType": "OperationOutcome"}}, True),
        ({"medications": None}, False),
        ({"medications": bundle()}, False),
        ({"item2": bundle("aspirin")}, False),
    ],
)
def test_a_missing_active_list_is_named(client, prefetch, named):
    assert ("active medication list" in call(client, ["warfarin"], prefetch).text) == named


def test_an_order_sent_twice_is_not_its_own_duplicate(client):
    assert "Duplicate" not in call(client, ["warfarin"], {"medications": bundle("warfarin")}).text


def test_an_unread_order_is_named_and_stays_text(client):
    text = "zz ![x](https://example.org/x) <b>" + "y" * 150
    (card,) = call(client, [text], {"medications": None}).json()["cards"]
    assert card["summary"].startswith("Not checked: zz")
    assert len(card["summary"]) < 140
    html = MarkdownIt().render(card["detail"])
    assert "![x](https://example.org/x) &lt;b&gt;" in html


def test_another_patients_orders_are_refused(client):
    assert call(client, ["warfarin"], {"medications": bundle("aspirin", patient="2")}).status_code == 400


@pytest.mark.parametrize(
    ("hook", "pair"), [("select", "cyclosporine with digoxin"), ("sign", "ketorolac with warfarin")]
)
def test_the_hl7_samples(client, samples, hook, pair):
    request = json.loads((samples / f"cds-order-{hook}.json").read_text())
    assert pair in client.post(f"/cds-services/ddi-order-{hook}", json=request).text
