"""The HTTP door."""

from collections.abc import Callable, Iterator
from functools import partial

import httpx

from benchmarks import dashboards
from benchmarks.inputs import Inputs
from benchmarks.timing import Row, compare, seconds


def run(inputs: Inputs) -> Iterator[Row]:
    def lines(count: int) -> dict:
        return {"lines": inputs.lines(count)}

    def order_sign(count: int) -> dict:
        entries = [
            {"resource": {"resourceType": "MedicationRequest", "medicationCodeableConcept": {"text": line}}}
            for line in inputs.lines(count)
        ]
        return {
            "hook": "order-sign",
            "hookInstance": "1",
            "context": {"patientId": "1", "draftOrders": {"resourceType": "Bundle", "entry": entries[:1]}},
            "prefetch": {"medications": {"resourceType": "Bundle", "entry": entries[1:]}},
        }

    with dashboards.start() as ours, dashboards.start(dashboards.EMPTY) as empty, httpx.Client() as client:

        def post(url: str, count: int, body: Callable[[int], dict]) -> float:
            request = client.build_request("POST", url, json=body(count))
            return seconds(lambda: client.send(request).raise_for_status())

        for path, body in ("/api/check", lines), ("/cds-services/ddi-order-sign", order_sign):
            for count in 20, 100:
                measure = partial(post, ours.address + path, count, body)
                reference = partial(post, f"{empty.address}/api/check", count, body)
                yield compare(f"{path}, {count} drugs", measure, "an empty route", reference, 15)
