"""Headings that say whose medicines follow."""

import re
from collections.abc import Iterable

from ddi_core.clinical import Line
from ddi_core.errors import InputError

# "PT: 14" is a prothrombin time.
HEADING = re.compile(
    r"[#*\s]*(?!(?-i:PT)\s*:\s*\d)(?P<label>(patient|pt|resident)( name| id)?|name|mrn)\s*:[\s,*]*",
    re.IGNORECASE,
)
NUMBERED = re.compile(
    r"[#*\s]*(?P<label>patient|resident|mrn|bed|room)[\s:#]*(?P<id>\d[\w-]*)", re.IGNORECASE
)
PAGE = re.compile(r"\bpage \d.*")
NEVER_MERGED = "Patients are never merged into one regimen: give one patient's list, or use `ddi screen`."


class PatientHeadings:
    """Follows lines such as "Patient: A" down a file."""

    def __init__(self) -> None:
        self.label = self.patient = ""

    def follow(self, line: str) -> None:
        if heading := HEADING.match(line):
            # "Name: A" and then "MRN: 1" are one patient, so only the first kind of label counts.
            self.label = self.label or heading["label"].lower()
            if heading["label"].lower() == self.label:
                self.patient = line[heading.end() :].strip(" ,;\t")


def require_one_patient(lines: Iterable[Line]) -> None:
    """Refuse a list in which one kind of heading has two values. "Name: warfarin" is no such heading."""
    seen: dict[str, list[str]] = {}
    for line in lines:
        text = line.text.lower()
        if heading := NUMBERED.match(text):
            who = [heading["id"]]
        elif not (line.medicines or line.suggestions) and (heading := HEADING.match(line.text)):
            who = re.findall(r"\w+", PAGE.sub("", text[heading.end() :]))
        else:
            continue
        label = heading["label"].lower()
        if who and seen.setdefault(label, who) != who:
            raise InputError(f"The list has different “{label}” headings. {NEVER_MERGED}")
