"""How alike two drugs are by each source and what lies behind it, and one drug's profile."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from ddi_core.library.library import Library
from ddi_core.library.similarities import stored_links, stored_profiles
from ddi_core.similarity.registry import SIMILARITIES

MOST_SHARED = 12
NOT_IN_LIBRARY = "This library does not have the source."


class SimilarityEvidence(NamedTuple):
    key: str
    label: str
    method: str
    value: float | None
    percentile: float | None  # the percentage of the library's pairs that are less alike
    shared: list[str]  # the rarest first; a fingerprint's bits are counted but have no names
    shared_count: int
    absent: str  # why there is no value


class ProteinRoles(NamedTuple):
    protein: str
    kind: str
    roles: list[str]


class SharedProtein(NamedTuple):
    protein: str
    kind: str
    first: list[str]
    second: list[str]


class ProfileSection(NamedTuple):
    key: str
    label: str
    terms: list[str]
    absent: str


class DrugProfile(NamedTuple):
    roles: list[ProteinRoles]
    sections: list[ProfileSection]


def pair_similarities(library: Library, first: int, second: int) -> list[SimilarityEvidence]:
    """One entry for every registered source, whether or not it has anything to say."""
    evidence = []
    for key, label, method, *_ in SIMILARITIES.values():
        if absent := _absence(library, key, [first, second]):
            evidence.append(SimilarityEvidence(key, label, method, None, None, [], 0, absent))
            continue
        value = float(library.array(f"similarity.{key}")[first, second])
        quantiles = library.document("similarities")[key]["quantiles"]
        percentile = 100 * min(bisect_left(quantiles, value), len(quantiles) - 1) / len(quantiles)
        both = np.logical_and(*stored_profiles(library, key, [first, second]))
        shared = _named(library, key, both)[:MOST_SHARED]
        evidence.append(
            SimilarityEvidence(key, label, method, value, percentile, shared, int(both.sum()), "")
        )
    return evidence


def shared_proteins(library: Library, first: int, second: int) -> list[SharedProtein]:
    """The enzymes, transporters, targets and carriers that both drugs touch, with each drug's roles."""
    others = {(protein, kind): roles for protein, kind, roles in _roles(library, second)}
    return [
        SharedProtein(protein, kind, roles, others[protein, kind])
        for protein, kind, roles in _roles(library, first)
        if (protein, kind) in others
    ]


def drug_profile(library: Library, drug: int) -> DrugProfile:
    sections = []
    for key, source in SIMILARITIES.items():
        if source.terms_are:
            absent = _absence(library, key, [drug])
            terms = [] if absent else _named(library, key, stored_profiles(library, key, [drug])[0])
            sections.append(ProfileSection(key, source.terms_are, terms, absent))
    return DrugProfile(_roles(library, drug), sections)


def _roles(library: Library, drug: int) -> list[ProteinRoles]:
    """Each role says where it comes from, as in "strong inhibitor (model-labelled)"."""
    roles: dict[tuple[str, str], list[str]] = {}
    order = ("enzyme", "transporter", "target", "carrier")
    for link in sorted(
        stored_links(library, drug), key=lambda k: (order.index(k.kind), k.protein, not k.own)
    ):
        role = f"{link.strength} {link.action}".strip() or "action not stated"
        origin = "model-labelled" if link.own else "DrugBank"
        roles.setdefault((link.protein, link.kind), []).append(f"{role} ({origin})")
    return [ProteinRoles(protein, kind, texts) for (protein, kind), texts in roles.items()]


def _absence(library: Library, key: str, drugs: list[int]) -> str:
    if key not in library.document("similarities"):
        return NOT_IN_LIBRARY
    lacking = [library.names[drug] for drug in drugs if not library.array(f"profile.{key}")[drug].any()]
    return f"No data for {' or '.join(lacking)}." if lacking else ""


def _named(library: Library, key: str, present: np.ndarray) -> list[str]:
    terms = library.document(f"terms.{key}")
    return [terms[column] for column in np.flatnonzero(present)] if terms else []
