"""FHIR orders and statements, from DSTU2 to R5. Nothing that a resource points to is fetched."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple, TextIO

from ddi_core.errors import InputError
from ddi_core.regimen.files import stops
from ddi_core.regimen.files.orders import Order, distinct, spaced

Resource = dict[str, Any]

ORDERS = ("MedicationRequest", "MedicationStatement", "MedicationOrder")
EVENTS = ("MedicationDispense", "MedicationAdministration")
EVENT_REASON = "A record of supply or administration does not say whether the drug is still taken."
MAX_NESTING = 10
MAX_GAPS = 10_000
VERSION = re.compile(r"/_history/.*")


class Product(NamedTuple):
    names: list[str]
    rxcui: str = ""
    form: str = ""


class _Found(NamedTuple):
    """An order whose references are followed once the whole file has been seen."""

    key: str
    subject: str
    product: Product
    reference: str
    route: str
    skipped: str
    unreadable: str = ""


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError("The JSON is nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is malformed at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise InputError("The JSON is not UTF-8, or holds a number that is too long.") from None


def read_json(text: TextIO) -> list[Order]:
    """One document, or NDJSON: a document a line."""
    filled = (line for line in text if line.strip())
    one_a_line = _parsed_line(next(filled, "")) is not None
    text.seek(0)
    filled = (line for line in text if line.strip())
    return read_fhir(map(_parsed_line, filled) if one_a_line else [parse_json(text.read())])


def read_fhir(documents: Iterable[Any]) -> list[Order]:
    orders = [order for _, order in keyed_orders(documents)]
    if not any(order.patient or order.rxcui or not order.unreadable for order in orders):
        raise InputError("The JSON holds no FHIR MedicationRequest or MedicationStatement that can be read.")
    return orders


def keyed_orders(documents: Iterable[Any]) -> list[tuple[str, Order]]:
    """Every order with its "Type/id", which is blank where it has no id."""
    found: list[_Found] = []
    products: dict[str, Product] = {}
    patients: dict[str, str] = {}
    today, gaps = date.today(), 0
    for address, resource in _resources(documents, 0):
        kind, key = text_at(resource, "resourceType"), _key(resource)
        if kind in ORDERS or kind in EVENTS:
            found.append(_order(resource, key, EVENT_REASON if kind in EVENTS else _ended(resource, today)))
        elif kind == "Medication":
            products[key] = products[address] = _medication(resource)
        elif kind == "Patient" and key:
            patients[address] = key
        elif gap := _gap(resource, kind):
            found.append(_Found("", "", Product([address or kind or "An entry"]), "", "", "", gap))
            if (gaps := gaps + 1) > MAX_GAPS:
                raise InputError(f"More than {MAX_GAPS:,} parts of the JSON cannot be read as FHIR.")
    products.pop("", None)
    patients.pop("", None)
    return [(item.key, _resolved(item, products, patients)) for item in found]


def values_at(node: Any, *path: str) -> list[Any]:
    """Whatever lies at a path, through any lists on the way. A field of the wrong shape holds nothing."""
    nodes = [node]
    for name in path:
        children = []
        for parent in nodes:
            if isinstance(parent, dict) and (child := parent.get(name)) is not None:
                children += child if isinstance(child, list) else [child]
        if not (nodes := children):
            break
    return nodes


def text_at(node: Any, *path: str) -> str:
    for value in values_at(node, *path):
        if isinstance(value, str | int):
            # JSON can spell half a character, which no output could hold.
            return str(value).encode(errors="replace").decode().strip()
    return ""


def local_reference(reference: str) -> str:
    """ "Type/id" from a reference that may have a server before it and a version after it."""
    return reference if "?" in reference else "/".join(VERSION.sub("", reference).split("/")[-2:])


def _parsed_line(line: str) -> Any:
    try:
        return parse_json(line)
    except InputError:
        return None


def _resources(nodes: Iterable[Any], depth: int, address: str = "") -> Iterator[tuple[str, Any]]:
    """Each resource, with its address in its Bundle."""
    if depth > MAX_NESTING:
        raise InputError("The JSON is nested too deeply.")
    for node in nodes:
        if isinstance(node, list):
            yield from _resources(node, depth + 1)
            continue
        yield address, node
        if text_at(node, "resourceType") == "Bundle":
            for entry in values_at(node, "entry"):
                inner = values_at(entry, "resource") or [None]
                yield from _resources(inner, depth + 1, local_reference(text_at(entry, "fullUrl")))
        elif contained := values_at(node, "contained"):
            # A care plan or an order set may carry its orders inside it.
            inner = [child for child in contained if text_at(child, "resourceType") in ORDERS]
            yield from _resources(inner, depth + 1)


def _gap(resource: Any, kind: str) -> str:
    """Why orders may be missing at this point of the file."""
    if not kind:
        return "This part of the JSON is not a FHIR resource."
    if kind == "Bundle" and "next" in values_at(resource, "link", "relation"):
        return "This is one page of a longer search; the other pages were not checked."
    if kind == "OperationOutcome" and text_at(resource, "issue", "severity") in ("error", "fatal"):
        return "The server reported an error, so orders may be missing."
    return ""


def _key(resource: Resource) -> str:
    name = text_at(resource, "id")
    return name and f"{text_at(resource, 'resourceType')}/{name}"


def _order(resource: Resource, key: str, skipped: str) -> _Found:
    concepts = values_at(resource, "medicationCodeableConcept") or values_at(
        resource, "medication", "concept"
    )
    links = values_at(resource, "medicationReference") or values_at(resource, "medication", "reference")
    link = links[0] if links else None
    reference = local_reference(text_at(link, "reference"))
    product = _concept(concepts[0]) if concepts else Product([text_at(link, "display")])
    if contained := _contained(resource, reference):
        product, reference = _merged(_medication(contained), product), ""
    dosages = values_at(resource, "dosageInstruction") or values_at(resource, "dosage")
    routes = {_label(route) for dosage in dosages for route in values_at(dosage, "route")}
    route = routes.pop() if len(routes) == 1 else ""
    return _Found(key, _subject(resource), product, reference, route, skipped)


def _contained(resource: Resource, reference: str) -> Resource | None:
    inside = values_at(resource, "contained") if reference.startswith("#") else []
    return next((child for child in inside if text_at(child, "id").lstrip("#") == reference[1:]), None)


def _subject(resource: Resource) -> str:
    subject = (values_at(resource, "subject") or values_at(resource, "patient") or [None])[0]
    reference = local_reference(text_at(subject, "reference"))
    # The id of a contained patient means nothing outside its resource.
    if patient := _contained(resource, reference):
        name = [*values_at(patient, "name", "given"), *values_at(patient, "name", "family")]
        return text_at(patient, "identifier", "value") or " ".join(map(text_at, name)) or reference
    return reference or text_at(subject, "identifier", "value") or text_at(subject, "display")


def _ended(resource: Resource, today: date) -> str:
    if resource.get("doNotPerform") is True:
        return "It is an order not to give the drug."
    if resource.get("taken") == "n" or resource.get("wasNotTaken") is True:
        return "It is recorded as not taken."
    status, adherence = text_at(resource, "status"), text_at(resource, "adherence", "code", "coding", "code")
    stop = max(stops.by_status(status), stops.by_status(adherence))
    if status != "active" and (end := text_at(resource, "effectivePeriod", "end")):
        return stop.skipped or stops.by_date(end, today).skipped
    return stop.skipped


def _concept(concept: Any) -> Product:
    codings = values_at(concept, "coding")
    rxnorm = [coding for coding in codings if _is_rxnorm(text_at(coding, "system"))]
    names = [text_at(concept, "text"), *(text_at(coding, "display") for coding in rxnorm or codings)]
    return Product(names, text_at(rxnorm[0], "code") if rxnorm else "")


def _is_rxnorm(system: str) -> bool:
    return system.lower().rstrip("/").endswith(("rxnorm", "2.16.840.1.113883.6.88"))


def _label(concept: Any) -> str:
    return text_at(concept, "text") or text_at(concept, "coding", "display")


def _medication(medication: Resource) -> Product:
    product = _concept((values_at(medication, "code") or [None])[0])
    ingredients = [
        _label(item.get("itemCodeableConcept") or (values_at(item, "item", "concept") or [None])[0])
        or text_at(item, "itemReference", "display")
        or "unnamed ingredient"
        for item in values_at(medication, "ingredient")
        if isinstance(item, dict) and item.get("isActive") is not False
    ]
    forms = values_at(medication, "form") or values_at(medication, "doseForm") or [None]
    return Product([*product.names, " / ".join(ingredients)], product.rxcui, _label(forms[0]))


def _merged(first: Product, second: Product) -> Product:
    return Product(first.names + second.names, first.rxcui or second.rxcui, first.form)


def _resolved(item: _Found, products: dict[str, Product], patients: dict[str, str]) -> Order:
    patient = patients.get(item.subject, item.subject).removeprefix("Patient/").removeprefix("urn:uuid:")
    referenced = products.get(item.reference.replace("urn:uuid:", "Medication/")) or products.get(
        item.reference
    )
    product = _merged(referenced, item.product) if referenced else item.product
    names, form = distinct(product.names), spaced([product.form, item.route])
    if names or product.rxcui:
        return Order(patient, names, "", form, product.rxcui, item.skipped, item.unreadable)
    missing = item.reference and not referenced
    cause = (
        "The Medication that it refers to is missing." if missing else "It has no drug name or RxNorm code."
    )
    return Order(patient, (item.reference or item.key or "An order",), skipped=item.skipped, unreadable=cause)
