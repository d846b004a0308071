"""The words that every door uses for the same things."""

from typing import Any

from ddi_core.clinical import MODEL_LABELLED, Verdict
from ddi_core.library.library import Library

NOTICE = "This supports clinical judgement and does not replace it."
RULE_SOURCE = "Project rule"
RULE_ORIGIN = f"{RULE_SOURCE} ({MODEL_LABELLED})"
MEANINGS = {
    Verdict.DOCUMENTED: "A published source grades this pair.",
    Verdict.EXPECTED: f"This library has no published grade, but a project rule applies ({MODEL_LABELLED}).",
    Verdict.PREDICTED: "No grade and no rule, but the model's probability is above its cutoff: a hypothesis.",
    Verdict.UNCHECKED: "Not checked: the library knows too little about one of the drugs.",
    Verdict.NONE: "No grade, rule or prediction applies. That does not show the pair to be free of risk.",
}


def verdict(library: Library, value: Verdict) -> str:
    if value is Verdict.NONE:
        return "Nothing found" if library.is_full else "Nothing found by the limited built-in rules"
    return "Not checked" if value is Verdict.UNCHECKED else value.capitalize()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def chance(probability: float) -> str:
    """Rounding must not turn a probability into a certainty."""
    return "> 0.99" if probability > 0.99 else "< 0.01" if probability < 0.01 else f"{probability:.2f}"


def banner(library: Library) -> str:
    """Which library is answering, and how much it covers."""
    held = library.about["coverage"]
    if not library.is_full:
        return (
            f"Built-in library: {held['drugs']:,} drugs and {held['rules']:,} rules ({MODEL_LABELLED}). "
            "It has no published records, so it misses interactions."
        )
    text = (
        f"Full library, built {library.about['built']}: {held['drugs']:,} drugs, "
        f"{held['graded_pairs']:,} graded pairs and {held['rules']:,} rules."
    )
    lacking = {
        source["gives"]: None
        for source in library.about["sources"]
        if source["file"] in library.about["missing"]
    }
    return text + f" Built without {', '.join(lacking)}: the download failed." * bool(lacking)


def provenance(library: Library) -> dict[str, Any]:
    used = [source for source in library.about["sources"] if source["file"] not in library.about["missing"]]
    releases = dict.fromkeys((source["publisher"], source["release"]) for source in used)
    return {
        "name": library.name,
        "built": library.about["built"],
        "description": banner(library),
        "sources": [{"publisher": publisher, "release": release} for publisher, release in releases],
        "missing": library.about["missing"],
        "cutoffs": library.document("cutoffs"),
    }
