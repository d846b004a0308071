"""DDInter's graded pairs: eight ATC letters as published, and all fourteen as merged by RxCUI."""

import json
import re
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from ddi_core.clinical import Severity
from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table

LETTERS = "ABDHLPRV"
MERGED = "ddinter_all_pairs.json"
LEVELS = {
    "Unknown": Severity.NONE,
    "Minor": Severity.MINOR,
    "Moderate": Severity.MODERATE,
    "Major": Severity.MAJOR,
}
FORMS = {route: route for route in ("topical", "ophthalmic", "nasal", "otic")} | {
    "topiclal": "topical",
    "topical ophthalmic": "ophthalmic",
}


class Listing(NamedTuple):
    """A name as DDInter writes it, taken apart."""

    base: str  # without a closing bracketed remark
    route: str
    drugbank: str
    rxcui: str


class Pair(NamedTuple):
    first: str
    second: str
    severity: Severity  # NONE is "Unknown": listed, not graded
    file: str


def read(files: Files) -> tuple[dict[str, Listing], list[Pair]]:
    rxcuis = {name: entry["rxcui"] for name, entry in _json(files, "ddinter_rxcui.json")["mappings"].items()}
    drugbank = {
        f"DDInter{row['ddinter']}": row["drugbank"] for row in _json(files, "ddinter_ids.json")["records"]
    }
    identifiers, published = {}, {}
    for file in (f"ddinter_{letter}.csv" for letter in LETTERS):
        for row in read_table(files[file]):
            identifiers[row["Drug_A"]] = drugbank.get(row["DDInterID_A"], "")
            identifiers[row["Drug_B"]] = drugbank.get(row["DDInterID_B"], "")
            first, second = sorted((row["Drug_A"], row["Drug_B"]))
            published[first, second] = Pair(first, second, LEVELS[row["Level"]], file)
    listings = {
        name: _listing(name, identifiers.get(name, ""), rxcui or "") for name, rxcui in rxcuis.items()
    }
    return listings, [*published.values(), *_merged_only(files, listings, list(published.values()))]


def _merged_only(files: Files, listings: dict[str, Listing], published: list[Pair]) -> list[Pair]:
    """The merged file gives all forms of a drug the highest of their grades, so a published row wins."""
    graded = {frozenset((listings[p.first].rxcui, listings[p.second].rxcui)) for p in published if p.severity}
    names = defaultdict(list)
    for name, listing in listings.items():
        names[listing.rxcui].append(name)
    # The merged grade goes to the plainest systemic name, or to every form where there is none.
    for rxcui, sharing in names.items():
        if systemic := [name for name in sharing if not listings[name].route]:
            names[rxcui] = [min(systemic, key=len)]
    return [
        Pair(first, second, Severity(level), MERGED)
        for key, level in _json(files, MERGED)["pairIndex"].items()
        if frozenset(key.split("|")) not in graded
        for first, second in product(*(names[rxcui] for rxcui in key.split("|")))
    ]


def _listing(name: str, drugbank: str, rxcui: str) -> Listing:
    remark = re.fullmatch(r"(.+) \(([^()]+)\)", name)
    base, route = (remark[1], FORMS.get(remark[2], "")) if remark else (name, "")
    return Listing(base, route, drugbank, rxcui)


def _json(files: Files, name: str) -> dict:
    return json.loads(files[name].read_bytes())
