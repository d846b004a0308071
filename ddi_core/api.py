"""The HTTP door: routes for the dashboard's own server. Nothing of a request is logged or kept."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ddi_core import cds_hooks
from ddi_core.checker import Checker, open_library
from ddi_core.errors import DdiError, InputError
from ddi_core.export.report import to_dict
from ddi_core.regimen.files.fhir import parse_json, read_fhir
from ddi_core.regimen.files.regimen import MAX_BYTES, regimen_lines

Handler = Callable[[Request], Awaitable[Response]]

# Every method is routed here, so that a wrong one gets a JSON error and not the dashboard's page.
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
CHECK_USAGE = 'Send {"lines": ["warfarin", "aspirin"]}, or a FHIR resource or Bundle.'


async def check(request: Request) -> Response:
    return await _answer(request, _check)


async def discover(request: Request) -> Response:
    _require(request, "GET")
    return _json(cds_hooks.discovery())


async def call_service(request: Request) -> Response:
    hook = cds_hooks.SERVICES.get(request.path_params["service"])
    if not hook:
        raise HTTPException(404, f"There is no such service. These exist: {', '.join(cds_hooks.SERVICES)}.")
    return await _answer(request, partial(cds_hooks.respond, hook))


def _check(library: Checker, body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise InputError(CHECK_USAGE)
    if "resourceType" in body:
        return to_dict(library.check(regimen_lines(library.reader, read_fhir([body]))))
    lines = [body["lines"]] if isinstance(body.get("lines"), str) else body.get("lines")
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError(CHECK_USAGE)
    report = library.check(lines)
    if not report.lines:
        raise InputError(f"The list is empty. {CHECK_USAGE}")
    return to_dict(report)


async def _answer(request: Request, work: Callable[[Checker, Any], dict[str, Any]]) -> Response:
    _require(request, "POST")
    too_large = HTTPException(413, "The request is larger than 5 MB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MAX_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise too_large
    return await run_in_threadpool(lambda: _json(work(open_library(), parse_json(bytes(body)))))


def _require(request: Request, method: str) -> None:
    if request.method != method:
        raise HTTPException(405, f"Use {method} here.", {"Allow": method})


def _json(content: dict[str, Any], status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(json.dumps(content), status, headers, "application/json")


def _route(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return await handler(request)
        except HTTPException as error:
            response = _json({"error": error.detail}, error.status_code)
            response.headers.update(error.headers or {})
            return response
        except DdiError as error:
            return _json({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
        # Left to the server, the traceback would be logged, and it may quote a patient's list.
        except Exception as error:
            return _json(
                {"error": f"Nothing was checked: an internal {type(error).__name__} stopped it."}, 500
            )

    return Route(path, endpoint, methods=METHODS)


routes = [
    _route("/api/check", check),
    _route("/cds-services", discover),
    _route("/cds-services/{service:path}", call_service),
]
