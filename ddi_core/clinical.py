"""The clinical vocabulary that every layer shares."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

ROUTES = ("topical", "ophthalmic", "otic", "nasal", "inhaled", "vaginal")
WITHDRAWN = "withdrawn"  # the one tag that a drug can have without an entry of ours
MODEL_LABELLED = "model-labelled, not reviewed by a clinician"


class Severity(IntEnum):
    NONE = 0
    MINOR = 1
    MODERATE = 2
    MAJOR = 3
    CONTRAINDICATED = 4

    @property
    def word(self) -> str | None:
        return self.name.lower() if self else None


class Verdict(StrEnum):
    DOCUMENTED = "documented"
    EXPECTED = "expected"
    PREDICTED = "predicted"
    UNCHECKED = "unchecked"
    NONE = "none"


class Status(StrEnum):
    MATCHED = "matched"
    AMBIGUOUS = "ambiguous"
    UNMATCHED = "unmatched"
    SKIPPED = "skipped"


class Role(NamedTuple):
    """What a drug does to an enzyme or transporter. The strength is blank where none is stated."""

    protein: str
    strength: str
    action: str

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class Drug(NamedTuple):
    """An active moiety. Only a drug with an entry in our own tables has the fields after `own`."""

    name: str
    drugbank: tuple[str, ...] = ()  # the moiety's id, then those of its salts, esters and prodrugs
    rxcui: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    atc: tuple[str, ...] = ()
    smiles: str = ""
    cas: tuple[str, ...] = ()
    own: bool = False
    brands: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    tags: tuple[str, ...] = ()
    side_effects: tuple[str, ...] = ()
    indications: tuple[str, ...] = ()


class Medicine(NamedTuple):
    """A drug as it is taken. A blank route is systemic."""

    drug: str
    route: str = ""

    def __str__(self) -> str:
        return f"{self.drug} ({self.route})" if self.route else self.drug

    @classmethod
    def parse(cls, label: str) -> "Medicine":
        """The inverse of `str`."""
        drug, _, route = label.removesuffix(")").rpartition(" (")
        return cls(drug, route) if drug and route in ROUTES else cls(label)


class Line(NamedTuple):
    """One product of a medication list and what it was read as.

    Its medicines are the ingredients of that one product, so they do not alert against each other.
    A line that is only partly understood is ambiguous and holds the medicines that were understood.
    """

    text: str
    status: Status
    medicines: tuple[Medicine, ...] = ()
    suggestions: tuple[str, ...] = ()
    reason: str = ""

    @property
    def drugs(self) -> list[str]:
        return [str(medicine) for medicine in self.medicines]

    @property
    def unread(self) -> bool:
        return self.status in (Status.AMBIGUOUS, Status.UNMATCHED)
