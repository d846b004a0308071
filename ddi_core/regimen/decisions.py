"""What follows a check: adding a drug, stopping one, and looking for a substitute."""

from collections import Counter
from typing import Any, NamedTuple

from ddi_core.clinical import WITHDRAWN, Line, Medicine, Severity, Verdict
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.regimen.check import Report, check_lines
from ddi_core.regimen.findings import rules_for
from ddi_core.regimen.overlaps import AdditiveRisk, Duplicate, find_additive_risks
from ddi_core.regimen.verdicts import Pair, judge_against

REAL_CHOICE = 4  # members of a class
REBOUNDS = {
    "raises": "Stopping {actor} can lower the level of {subject}, which it was raising.",
    "lowers": "Stopping {actor} can raise the level of {subject} or its active form, which it was lowering.",
    "binds": "Stopping {actor} can raise the level of {subject}, whose absorption it was reducing.",
}


class Difference(NamedTuple):
    """What one report has and another lacks."""

    pairs: list[Pair]
    duplicates: list[Duplicate]
    additive: list[AdditiveRisk]

    def to_dict(self) -> dict[str, Any]:
        return {
            "pairs": [pair.to_dict() for pair in self.pairs],
            "duplicates": [duplicate._asdict() for duplicate in self.duplicates],
            "additive": [risk._asdict() for risk in self.additive],
        }


class Change(NamedTuple):
    after: Report
    new: Difference
    gone: Difference
    shifts: list[str]  # levels that move because a drug stops

    def to_dict(self) -> dict[str, Any]:
        return {"new": self.new.to_dict(), "gone": self.gone.to_dict(), "shifts": self.shifts}


class Substitute(NamedTuple):
    drug: str
    worst: Severity
    pairs: list[Pair]  # its findings with the rest of the regimen, worst first
    unchecked: bool  # the library knows too little about it
    additive: list[str]  # the additive risks that it would be part of

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"worst": self.worst.word, "pairs": [pair.to_dict() for pair in self.pairs]}


def compare(before: Report, after: Report) -> Change:
    stopped = [medicine for medicine in before.medicines if medicine not in after.medicines]
    staying = [medicine for medicine in before.medicines if medicine in after.medicines]
    shifts = {
        REBOUNDS[rule.effect].format(actor=actor, subject=subject): None
        for actor in stopped
        for subject in staying
        if actor.drug != subject.drug
        for rule in rules_for(before.library, actor, subject)
        if rule.effect in REBOUNDS and rule.actor == str(actor)
    }
    new, gone = _difference(after, before), _difference(before, after)
    # A risk that only gains or loses a drug is still there, so it has not gone.
    remaining = {risk.name for risk in after.additive}
    had = {risk.name: set(risk.drugs) for risk in before.additive}
    new = new._replace(
        additive=[risk for risk in new.additive if not had.get(risk.name, set()) >= set(risk.drugs)]
    )
    gone = gone._replace(additive=[risk for risk in gone.additive if risk.name not in remaining])
    return Change(after, new, gone, list(shifts))


def stop(report: Report, product: tuple[Medicine, ...]) -> list[Line]:
    """The regimen's lines less that one product or, where it is not listed as such, less its ingredients."""
    for number, line in enumerate(report.lines):
        if set(line.medicines) == set(product) and not line.unread:
            return report.lines[:number] + report.lines[number + 1 :]
    for medicine in product:
        report = check_lines(report.library, without(report, medicine))
    return report.lines


def without(report: Report, medicine: Medicine) -> list[Line]:
    """The regimen's lines with one medicine taken out; named with no route, every form of it goes."""
    exact = medicine in report.medicines
    going = {medicine} if exact else {other for other in report.medicines if Medicine(other.drug) == medicine}
    if not going:
        raise InputError(f"{medicine} is not in the regimen.")
    lines = []
    for line in report.lines:
        kept = tuple(other for other in line.medicines if other not in going)
        if kept or line.unread or not line.medicines:
            lines.append(line._replace(medicines=kept))
    return lines


def usual_class(library: Library, drug: str) -> str | None:
    """The narrowest class of interchangeable drugs that leaves a real choice."""
    peers = library.peer_classes.get(drug, [])
    roomy = [name for name in peers if len(library.classes[name].members) >= REAL_CHOICE]
    return roomy[0] if roomy else peers[-1] if peers else None


def substitutes(report: Report, medicine: Medicine, class_name: str | None = None) -> list[Substitute]:
    """Other members of the drug's usual class, or of the named one, the least flagged first.

    A candidate that cannot be checked comes last, whatever little is known against it. Withdrawn
    drugs are left out.
    """
    library = report.library
    rest = check_lines(library, without(report, medicine))
    route = next(taken.route for taken in report.medicines if taken not in rest.medicines)
    class_name = class_name or usual_class(library, medicine.drug)
    if not class_name:
        raise InputError(f"{medicine.drug} has no class of interchangeable drugs here: name a class.")
    drug_class = library.find_class(class_name)
    taken = {other.drug for other in report.medicines}
    products = [line.medicines for line in rest.lines if line.medicines]
    found = []
    for position in drug_class.members:
        candidate = Medicine(library.names[position], route)
        if candidate.drug not in taken and WITHDRAWN not in library.drugs[position].tags:
            pairs = [pair for pair in judge_against(library, candidate, rest.medicines) if pair.is_finding]
            risks = find_additive_risks(library, [*products, (candidate,)])
            found.append(
                Substitute(
                    drug=str(candidate),
                    worst=pairs[0].severity if pairs else Severity.NONE,
                    pairs=pairs,
                    unchecked=not library.array("covered")[position],
                    additive=[risk.name for risk in risks if str(candidate) in risk.drugs],
                )
            )
    return sorted(found, key=_concern)


def _concern(candidate: Substitute) -> tuple[object, ...]:
    severities = Counter(pair.severity for pair in candidate.pairs)
    predicted = sum(pair.verdict is Verdict.PREDICTED for pair in candidate.pairs)
    counts = [severities[severity] for severity in reversed(Severity) if severity]
    return candidate.unchecked, counts[:3], len(candidate.additive), predicted, counts[3], candidate.drug


def _difference(report: Report, other: Report) -> Difference:
    known = set(other.pairs)
    return Difference(
        [pair for pair in report.pairs if pair.is_finding and pair not in known],
        [duplicate for duplicate in report.duplicates if duplicate not in other.duplicates],
        [risk for risk in report.additive if risk not in other.additive],
    )
