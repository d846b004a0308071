"""The clinical answer for one pair: who grades it, what happens, why, and what to do."""

from typing import Any, NamedTuple

from ddi_core.clinical import MODEL_LABELLED, Medicine, Severity, Verdict
from ddi_core.library.library import Library
from ddi_core.regimen.verdicts import Pair
from ddi_core.regimen.wording import RULE_SOURCE

DIRECTIONS = {
    "raises": "{actor} raises the level of {subject}",
    "lowers": "{actor} lowers the level of {subject} or of its active form",
    "binds": "{actor} reduces the absorption of {subject}",
    "opposes": "{actor} counters the effect of {subject}",
    "adds": "the effects of {actor} and {subject} add up",
}


class Statement(NamedTuple):
    """What one source or rule says about the pair. What it does not say is blank."""

    source: str
    release: str
    severity: Severity
    published: str = ""
    about: str = ""
    consequence: str = ""
    mechanism: str = ""
    management: str = ""
    correction: str = ""
    inherited: bool = False
    actor: str = ""
    subject: str = ""
    effect: str = ""

    @property
    def origin(self) -> str:
        inherited = ", inherited from the systemic drug" if self.inherited else ""
        return f"{self.source} ({self.release}{inherited})"

    @property
    def direction(self) -> str:
        return _sentence(DIRECTIONS.get(self.effect, ""), actor=self.actor, subject=self.subject)

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"severity": self.severity.word}


class Finding(NamedTuple):
    pair: Pair
    grades: list[Statement]  # published, highest first
    rules: list[Statement]  # ours, highest first
    supporting: list[Statement]  # sets no verdict
    notes: list[str]

    @property
    def advice(self) -> Statement:
        """The weightiest statement that has words, ours on a tie; a blank one when none has."""
        worded = [statement for statement in self.rules + self.grades if statement.consequence]
        return max(worded, key=lambda statement: statement.severity, default=Statement("", "", Severity.NONE))

    @property
    def highest_grades(self) -> dict[str, Severity]:
        """Each origin's highest grade."""
        highest: dict[str, Severity] = {}
        for statement in self.grades + self.rules[:1]:
            highest.setdefault(statement.origin, statement.severity)
        return highest

    @property
    def sources(self) -> str:
        return "; ".join(f"{origin}: {severity.word}" for origin, severity in self.highest_grades.items())

    @property
    def sources_disagree(self) -> bool:
        return len(set(self.highest_grades.values())) > 1

    def summary(self) -> dict[str, Any]:
        """The pair's fields and its advice as one flat row."""
        advice = self.advice
        return self.pair.to_dict() | {
            "consequence": advice.consequence,
            "mechanism": advice.mechanism,
            "management": advice.management,
            "advice_source": advice.origin if advice.source else "",
            "sources": self.sources,
            "notes": " ".join(self.notes),
        }

    def to_dict(self) -> dict[str, Any]:
        groups = {"grades": self.grades, "rules": self.rules, "supporting": self.supporting}
        return self.summary() | {name: [item.to_dict() for item in group] for name, group in groups.items()}


def describe(library: Library, pair: Pair) -> Finding:
    a, b = Medicine.parse(pair.a), Medicine.parse(pair.b)
    published = _worst_first(_published(library, a, b))
    grades = [statement for statement in published if statement.severity]
    supporting = [statement for statement in published if not statement.severity]
    return Finding(
        pair, grades, _worst_first(rules_for(library, a, b)), supporting, caveats(library, pair, a, b)
    )


def rules_for(library: Library, a: Medicine, b: Medicine) -> list[Statement]:
    if library.place(a).barely_absorbed or library.place(b).barely_absorbed:
        return []
    statements: dict[tuple[str, str], Statement] = {}
    for actor, subject in (a, b), (b, a):
        for rule in library.rules(library.index[actor.drug], library.index[subject.drug]):
            names = {"actor": actor.drug, "subject": subject.drug}
            statement = Statement(
                source=RULE_SOURCE,
                release=MODEL_LABELLED,
                severity=rule.severity,
                about=rule.id,
                consequence=_sentence(rule.consequence, **names),
                mechanism=_sentence(rule.mechanism, **names),
                management=_sentence(rule.management, **names),
                inherited=bool(a.route or b.route),
                actor=str(actor),
                subject=str(subject),
                effect=rule.effect,
            )
            # A rule with no direction is one statement, even when it fits both ways round.
            statements.setdefault((rule.id, "" if rule.effect == "adds" else actor.drug), statement)
    return list(statements.values())


def _published(library: Library, a: Medicine, b: Medicine) -> list[Statement]:
    places = library.place(a), library.place(b)
    borrowed = any(medicine.route and medicine not in library.forms for medicine in (a, b))
    statements = []
    for note, leader, inherited in library.records(places[0].entity, places[1].entity):
        first, second = (a, b) if leader == places[0].entity else (b, a)
        statements.append(
            Statement(
                source=note.source,
                release=note.release,
                severity=note.severity,
                published=note.published,
                about=note.about,
                consequence=_sentence(note.consequence, first=first.drug, second=second.drug),
                management=note.comment,
                correction=note.correction,
                inherited=inherited or borrowed,
            )
        )
    return statements


def caveats(library: Library, pair: Pair, *medicines: Medicine) -> list[str]:
    notes = []
    for medicine in medicines:
        place = library.place(medicine)
        if place.barely_absorbed:
            notes.append(
                f"{_sentence(str(medicine))} is barely absorbed, so the systemic drug's records, rules and "
                f"predictions are not applied ({MODEL_LABELLED}). {place.barely_absorbed}"
            )
        if not library.array("covered")[place.drug]:
            notes.append(f"The library knows too little about {medicine.drug} for silence to mean anything.")
        elif (
            pair.verdict is Verdict.NONE
            and library.is_full
            and not library.array("well_recorded")[place.drug]
        ):
            notes.append(
                f"The published sources say little or nothing of {medicine.drug}: this rests on our rules."
            )
    if pair.verdict is Verdict.PREDICTED:
        notes.append("A model's hypothesis: no source grades this pair and no rule applies.")
    return notes


def _worst_first(statements: list[Statement]) -> list[Statement]:
    return sorted(statements, key=lambda statement: -statement.severity)


def _sentence(template: str, **names: str) -> str:
    # Not str.format: a publisher's text may hold braces of its own.
    for field, name in names.items():
        template = template.replace(f"{{{field}}}", name)
    return template[:1].upper() + template[1:]
