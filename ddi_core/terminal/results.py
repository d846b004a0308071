"""Each command's result as plain text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ddi_core.clinical import Verdict
from ddi_core.figures.palette import mark
from ddi_core.library.library import Library
from ddi_core.regimen import wording
from ddi_core.regimen.check import Report
from ddi_core.regimen.decisions import Change, Difference, Substitute
from ddi_core.regimen.findings import Finding, describe
from ddi_core.regimen.verdicts import Pair
from ddi_core.terminal.output import say, table

if TYPE_CHECKING:
    from ddi_core.regimen.explain import Explanation
    from ddi_core.regimen.molecule import MoleculeReport


def print_report(report: Report, change: Change | None = None) -> None:
    library = report.library
    say(wording.banner(library), "", report.summary)
    table(
        "How each line was read",
        (
            {
                "Line": line.text[:120],
                "Status": line.status,
                "Read as": " + ".join(line.drugs),
                "Note": line.reason
                + f" Did you mean {' or '.join(line.suggestions)}?" * bool(line.suggestions),
            }
            for line in report.lines
        ),
    )
    if report.uncovered:
        say("", f"? Not checked: the library knows too little about {', '.join(report.uncovered)}.")
    if change:
        say(*(line for shift in change.shifts for line in ("", f"{shift} {wording.RULE_ORIGIN}.")))
        for title, difference in ("New", change.new), ("Gone", change.gone):
            say("", f"{title}:" if any(difference) else f"{title}: no finding.")
            _print_findings(library, difference)
    else:
        findings = [pair for pair in report.pairs if pair.is_finding]
        _print_findings(library, Difference(findings, report.duplicates, report.additive))
        if quiet := [f"{pair.a} + {pair.b}" for pair in report.pairs if not pair.is_finding]:
            say(
                "",
                f"{wording.verdict(library, Verdict.NONE)}: {'; '.join(quiet)}.",
                wording.MEANINGS[Verdict.NONE],
            )
    say("", wording.NOTICE)


def print_substitutes(library: Library, candidates: Sequence[Substitute]) -> None:
    say(wording.banner(library), *["This class has no other member."] * (not candidates))
    table(
        "Substitutes, the least flagged first",
        (
            {
                "Candidate": candidate.drug,
                "Adds to": "; ".join(candidate.additive),
                "With the rest of the regimen": "? Not checked: the library knows too little about it. "
                * candidate.unchecked
                + "; ".join(f"{pair.b}: {_grade(pair)}" for pair in candidate.pairs)
                or wording.verdict(library, Verdict.NONE),
            }
            for candidate in candidates
        ),
        f"Whether a candidate suits the patient is not judged. {wording.NOTICE}",
    )


def print_explanation(explanation: "Explanation") -> None:
    library, finding, propagation = explanation.library, explanation.finding, explanation.propagation
    say(wording.banner(library))
    _print_finding(library, finding)
    say(
        f"  {wording.MEANINGS[finding.pair.verdict]}", *["  The sources disagree."] * finding.sources_disagree
    )
    for statement in finding.grades + finding.rules + finding.supporting:
        grade = statement.severity.word or "supporting evidence"
        texts = (
            statement.about,
            statement.consequence,
            statement.direction,
            statement.mechanism,
            statement.management,
        )
        published = f' (published as "{statement.published}")' * bool(statement.published)
        say(
            "",
            f"{statement.origin}: {grade}{published}",
            *(f"  {t}" for t in (*texts, statement.correction) if t),
        )

    say("", "The models' answer: scores, not severities, each with this pair's own record hidden.")
    shown, rest = propagation.contributions[:8], propagation.contributions[8:]
    table(
        f"Propagated score {propagation.score:.4f}, cutoff {propagation.cutoff:.4f} ({propagation.evidence})",
        [{"Adds": f"{part.value:+.4f}", "Known pair": part.sentence} for part in shown]
        + [{"Adds": f"{sum(part.value for part in rest):+.4f}", "Known pair": f"{len(rest)} others"}],
    )
    table(
        "Similarities",
        (
            {
                "Source": found.label,
                "Value": found.value,
                "Percentile": found.percentile and round(found.percentile),
                "Shared": found.absent or ", ".join(found.shared[:5]),
            }
            for found in explanation.similarities
        ),
    )
    table(
        "Shared proteins",
        (
            {
                "Protein": protein,
                "Kind": kind,
                finding.pair.a: ", ".join(first),
                finding.pair.b: ", ".join(second),
            }
            for protein, kind, first, second in explanation.proteins
        ),
    )
    probabilities = explanation.classifiers.probabilities | {"Ensemble": finding.pair.probability}
    table(
        "Probabilities",
        ({"Model": model, "Probability": wording.chance(value)} for model, value in probabilities.items()),
    )
    table(
        "What moved XGBoost",
        (
            {"Similarity": part.label, "Log odds": part.log_odds}
            for part in explanation.classifiers.contributions
        ),
    )
    table(
        "Likely kind, if they interact",
        ({"Share": kind.share, "Kind": kind.sentence} for kind in explanation.kinds),
    )
    say("", wording.NOTICE)


def print_molecule(library: Library, scored: "MoleculeReport", top: int) -> None:
    say(
        wording.banner(library), "", "Hypotheses from structure alone: they carry no severity.", *scored.notes
    )
    table("Most similar drugs", (similar._asdict() for similar in scored.similar))
    table(
        f"Likeliest partners (cutoff {scored.cutoff:.3f})",
        (partner._asdict() for partner in scored.partners[:top]),
    )
    table("Measured on hidden drugs, from their structure alone", scored.measured)


def print_build(library: Library) -> None:
    say(wording.banner(library), *(f"Not downloaded: {cause}" for cause in library.about["missing"].values()))
    pairs = library.about["coverage"]["pairs_by_source"]
    table("Pairs", ({"Source": source, **counts} for source, counts in pairs.items()))
    table(
        "Names that could not be joined (all of them are on the Sources page)",
        (
            {"Source": source, "Names": len(names), "Such as": ", ".join(sorted(names, key=len)[:4])}
            for source, names in library.document("unjoined").items()
        ),
    )


def _print_findings(library: Library, found: Difference) -> None:
    for pair in found.pairs:
        _print_finding(library, describe(library, pair))
    for duplicate in found.duplicates:
        say("", f"Duplicate: {duplicate}.")
    for risk in found.additive:
        title = f"Adds up: {risk.name} ({', '.join(risk.drugs)})"
        say("", title, f"  {risk.consequence}", f"  Action: {risk.management}", f"  {wording.RULE_ORIGIN}")


def _print_finding(library: Library, finding: Finding) -> None:
    pair, advice = finding.pair, finding.advice
    decision = "above" if pair.above_cutoff else "not above"
    details = [
        advice.consequence and f"{advice.consequence} [{advice.source}, {advice.severity.word}]",
        advice.management and f"Action: {advice.management}",
        advice.correction,
        *finding.notes,
        finding.sources and f"Sources: {finding.sources}",
        f"Models: propagated {pair.propagated:.3f}; "
        f"probability {wording.chance(pair.probability)}, {decision} cutoff",
    ]
    heading = f"{_grade(pair)}, {pair.verdict}" if pair.severity else wording.verdict(library, pair.verdict)
    say("", f"{mark(pair.verdict, pair.severity).symbol} {heading}: {pair.a} + {pair.b}")
    say(*(f"  {detail}" for detail in details if detail))


def _grade(pair: Pair) -> str:
    return mark(pair.verdict, pair.severity).label
