"""The one scale on which a pair is shown, everywhere.

Severity darkens from pale yellow to deep purple, so its order survives colour blindness and a grey
printer, and each step has a symbol too. Graded pairs are solid, predictions are hollow, and nothing is green.
"""

from typing import NamedTuple

from ddi_core.clinical import Severity, Verdict


class Mark(NamedTuple):
    label: str
    symbol: str
    colour: str
    ink: str  # for text on that colour
    hollow: bool = False

    @property
    def slug(self) -> str:
        return self.label.lower().replace(" ", "-")


SEVERITY_MARKS = {
    Severity.CONTRAINDICATED: Mark("Contraindicated", "✖", "#7a1466", "#ffffff"),
    Severity.MAJOR: Mark("Major", "▲", "#c8372d", "#ffffff"),
    Severity.MODERATE: Mark("Moderate", "◆", "#f0a13a", "#1b1b1b"),
    Severity.MINOR: Mark("Minor", "●", "#f6e3a1", "#1b1b1b"),
}
UNGRADED_MARKS = {
    Verdict.PREDICTED: Mark("Predicted", "○", "#3b82d6", "#3b82d6", hollow=True),
    Verdict.UNCHECKED: Mark("Not checked", "?", "#5b6472", "#ffffff"),
    Verdict.NONE: Mark("Nothing found", "–", "#8a93a0", "#8a93a0", hollow=True),
}
MARKS = [*SEVERITY_MARKS.values(), *UNGRADED_MARKS.values()]


def mark(verdict: Verdict, severity: Severity) -> Mark:
    return SEVERITY_MARKS[severity] if severity else UNGRADED_MARKS[verdict]
