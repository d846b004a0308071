"""A drug-drug interaction checker. Names load on first use, so a check never pays for the models."""

from importlib import import_module
from typing import Any

_HOMES = {
    "open_library": "checker",
    "DdiError": "errors",
    "Severity": "clinical",
    "Verdict": "clinical",
    "LabelPropagation": "models.propagation",
    "NearestNeighbour": "models.neighbours",
    "Ensemble": "models.ensemble",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
