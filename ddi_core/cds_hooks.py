"""The CDS Hooks services: a request's orders in, cards out. Only what the request carries is used."""

import re
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from ddi_core.checker import Checker
from ddi_core.clinical import Line, Severity, Verdict
from ddi_core.errors import InputError
from ddi_core.regimen import wording
from ddi_core.regimen.check import Report
from ddi_core.regimen.files.fhir import EVENT_REASON, keyed_orders, local_reference, text_at, values_at
from ddi_core.regimen.files.orders import Order
from ddi_core.regimen.files.regimen import regimen_lines
from ddi_core.regimen.findings import Finding
from ddi_core.regimen.rows import line_note

Card = dict[str, Any]

SERVICES = {"ddi-order-select": "order-select", "ddi-order-sign": "order-sign"}
PREFETCH = {
    "medications": "MedicationRequest?patient={{context.patientId}}&status=active,on-hold"
    "&_include=MedicationRequest:medication",
    "statements": "MedicationStatement?patient={{context.patientId}}&_include=MedicationStatement:medication",
}
INDICATORS = {Severity.CONTRAINDICATED: "critical", Severity.MAJOR: "warning"}
MAX_SUMMARY = 139  # the specification asks for fewer than 140 characters
NO_ACTIVE_LIST = (
    "The patient's active medication list was not in the request, so the orders were not checked against it."
)
# What could start markup or an automatic link in GitHub's Markdown.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#!@$]|:(?=\S)|\.(?=[A-Za-z])")


def discovery() -> dict[str, Any]:
    return {
        "services": [
            {
                "id": service,
                "hook": hook,
                "title": "Drug interaction check",
                "description": "Checks new medication orders against each other and the active list. "
                "It warns only of major and contraindicated pairs, and names what it could not check.",
                "prefetch": PREFETCH,
                "usageRequirements": "Send the prefetch: this service never queries a FHIR server.",
            }
            for service, hook in SERVICES.items()
        ]
    }


def respond(hook: str, library: Checker, request: Any) -> dict[str, list[Card]]:
    _validate(hook, request)
    context, prefetch = request["context"], request.get("prefetch") or {}
    prefetched = [value for value in prefetch.values() if value is not None]
    # The drafts may refer to Medications in the prefetch, so all is read together; the drafts come first.
    orders = keyed_orders([context["draftOrders"], *prefetched])
    drafted = len(keyed_orders([context["draftOrders"]]))
    patient = text_at(context, "patientId").removeprefix("Patient/")
    if any(order.patient not in ("", patient) for _, order in orders):
        raise InputError("The request holds orders of a patient other than context.patientId.")
    new, others = _split(orders, drafted, _selections(context) if hook == "order-select" else None)
    if not new:
        return {"cards": []}
    new_lines = regimen_lines(library.reader, new)
    report = library.check(new_lines + (regimen_lines(library.reader, others) if others else []))
    listed = any(key.startswith("MedicationRequest/") for key, _ in orders[drafted:]) or _was_searched(
        prefetch
    )
    return {"cards": _finding_cards(report, new_lines) + _gap_cards(report, new_lines, listed)}


def _validate(hook: str, request: Any) -> None:
    if not isinstance(request, dict) or request.get("hook") != hook:
        raise InputError(f'This service takes a JSON object whose "hook" is "{hook}".')
    for path in ("hookInstance",), ("context", "patientId"):
        if not text_at(request, *path):
            raise InputError(f"{'.'.join(path)} is missing.")
    context = request["context"]
    if not isinstance(context, dict) or text_at(context, "draftOrders", "resourceType") != "Bundle":
        raise InputError("context.draftOrders must be a FHIR Bundle.")
    if not isinstance(request.get("prefetch") or {}, dict):
        raise InputError("prefetch must be an object.")


def _selections(context: dict[str, Any]) -> set[str]:
    """The "Type/id" of each selected order; blank for one that has only an address in the Bundle."""
    keys: dict[str, str] = {}
    for entry in values_at(context, "draftOrders", "entry"):
        kind, name = text_at(entry, "resource", "resourceType"), text_at(entry, "resource", "id")
        key = name and f"{kind}/{name}"
        keys |= dict.fromkeys(filter(None, [key, name, local_reference(text_at(entry, "fullUrl"))]), key)
    selections = [local_reference(text_at(selection)) for selection in values_at(context, "selections")]
    if not selections or any(selection not in keys for selection in selections):
        raise InputError("context.selections must list orders that are in context.draftOrders.")
    return {keys[selection] for selection in selections}


def _split(
    orders: list[tuple[str, Order]], drafted: int, selected: set[str] | None
) -> tuple[list[Order], list[Order]]:
    """The orders being placed, and the rest. An order that is sent twice counts once."""
    new: list[Order] = []
    others: list[Order] = []
    seen = set()
    for position, (key, order) in enumerate(orders):
        if not key or (key, order) not in seen:
            is_new = position < drafted and (selected is None or not key or key in selected)
            (new if is_new else others).append(order)
        seen.add((key, order))
    return new, others


def _was_searched(prefetch: dict[str, Any]) -> bool:
    """Whether the client looked for active orders. By the specification, null means that there are none."""
    asked = prefetch.get("medications", {})
    searches = map(text_at, values_at({"found": list(prefetch.values())}, "found", "link", "url"))
    return (
        asked is None
        or text_at(asked, "resourceType") == "Bundle"
        or any("MedicationRequest?" in search for search in searches)
    )


def _finding_cards(report: Report, new_lines: list[Line]) -> list[Card]:
    """A card for each major or worse pair, and one quiet card for all else that the new orders bring."""
    medicines = {medicine for line in new_lines for medicine in line.medicines}
    labels, drugs = set(map(str, medicines)), {medicine.drug for medicine in medicines}
    cards, lesser = [], []
    for finding in report.findings:
        pair = finding.pair
        if pair.verdict is Verdict.UNCHECKED or labels.isdisjoint([pair.a, pair.b]):
            continue
        title = f"{(pair.severity.word or pair.verdict).capitalize()} interaction: {pair.a} with {pair.b}"
        if pair.severity in INDICATORS:
            cards.append(_card(report, INDICATORS[pair.severity], title, _advice(finding)))
        else:
            lesser.append(f"{title}. {' '.join(_advice(finding))}")
    lesser += [
        f"Duplicate: {duplicate}."
        for duplicate in report.duplicates
        if (
            duplicate.name in drugs
            if duplicate.kind == "ingredient"
            else labels.intersection(duplicate.drugs)
        )
    ]
    lesser += [
        f"Additive risk, {risk.name}: {', '.join(risk.drugs)}. {risk.consequence} {risk.management} "
        f"Source: {wording.RULE_ORIGIN}."
        for risk in report.additive
        if labels.intersection(risk.drugs)
    ]
    if lesser:
        title = f"{wording.count(len(lesser), 'finding')} to review for {', '.join(sorted(labels))}"
        cards.append(_card(report, "info", title, lesser))
    return cards


def _advice(finding: Finding) -> list[str]:
    row = finding.summary()
    parts = {
        "Consequence": row["consequence"],
        "Mechanism": row["mechanism"],
        "Action": row["management"],
        "Advice from": row["advice_source"],
        "Graded by": row["sources"],
        "Note": row["notes"],
    }
    return [f"{label}: {text.removesuffix('.')}." for label, text in parts.items() if text]


def _gap_cards(report: Report, new_lines: list[Line], listed: bool) -> list[Card]:
    gaps = {} if listed else {"the active medication list": NO_ACTIVE_LIST}
    for line in report.lines:
        if line.unread or line.reason == EVENT_REASON or (line in new_lines and not line.medicines):
            gaps[line.text] = f'"{line.text}": {line_note(line)}'
    for drug in report.uncovered:
        gaps[drug] = f"The library knows too little about {drug} for silence to mean anything."
    if not report.library.is_full:
        gaps["published records (limited built-in library)"] = wording.banner(report.library)
    return [_card(report, "info", f"Not checked: {'; '.join(gaps)}", gaps.values())] if gaps else []


def _card(report: Report, indicator: str, summary: str, points: Iterable[str]) -> Card:
    summary = " ".join(summary.split())
    bullets = "\n".join("- " + MARKUP.sub(r"\\\g<0>", " ".join(point.split())) for point in points)
    library = report.library
    return {
        "uuid": str(uuid4()),
        "summary": summary if len(summary) <= MAX_SUMMARY else f"{summary[: MAX_SUMMARY - 1]}…",
        "indicator": indicator,
        "detail": f"{bullets}\n\n{wording.NOTICE}",
        "source": {"label": f"Drug interaction checker, {library.name} library of {library.about['built']}"},
    }
