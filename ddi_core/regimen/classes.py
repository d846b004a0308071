"""One set of drugs against another, and every class against every other."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ddi_core.clinical import Medicine, Severity, Verdict
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.regimen.verdicts import VERDICTS, Judgement, Pair, Places, judge_grid, judge_pairs

PREDICTED, UNCHECKED = VERDICTS.index(Verdict.PREDICTED), VERDICTS.index(Verdict.UNCHECKED)


class Member(NamedTuple):
    """How one drug fares against the other set."""

    drug: str
    covered: bool
    studied: bool  # the library's main evidence, published or else its rules, knows it well
    pairs: int
    worst: Severity
    graded: int
    above_cutoff: int
    mean: float
    concern: tuple[float, ...]  # the lowest is the least implicated

    def to_dict(self) -> dict[str, object]:
        fields = self._asdict() | {"worst": self.worst.word}
        del fields["concern"]
        return fields


class Comparison(NamedTuple):
    """Each array is rows x columns."""

    library: Library
    rows: list[int]
    columns: list[int]
    judged: Judgement
    scores: np.ndarray
    cutoff: float

    @property
    def is_pair(self) -> np.ndarray:
        """False where a drug meets itself."""
        return np.not_equal.outer(self.rows, self.columns)

    @property
    def distinct(self) -> np.ndarray:
        """Each pair once, though two drugs that are in both sets meet twice."""
        twice = np.outer(np.isin(self.rows, self.columns), np.isin(self.columns, self.rows))
        return ~twice | np.greater.outer(self.rows, self.columns)

    @property
    def above_cutoff(self) -> np.ndarray:
        return (self.scores >= self.cutoff) & self.is_pair

    def transposed(self) -> "Comparison":
        judged = Judgement(*(array.T for array in self.judged))
        return Comparison(self.library, self.columns, self.rows, judged, self.scores.T, self.cutoff)

    def members(self, by_severity: bool) -> list[Member]:
        """The rows, the least implicated first: by their worst findings, or else by their mean score.

        A drug that is little studied comes last, however little is known against it.
        """
        found = []
        studied = self.library.array("well_recorded" if self.library.is_full else "covered")
        arrays = self.is_pair, self.judged.severity, self.judged.verdict, self.scores
        for drug, paired, *row in zip(self.rows, *arrays, strict=True):
            if paired.any():
                severities, verdicts, scores = (values[paired] for values in row)
                minor, moderate, major, contraindicated = np.bincount(severities, minlength=5)[1:]
                findings = contraindicated, major, moderate, np.sum(verdicts == PREDICTED), minor
                mean = float(scores.mean())
                found.append(
                    Member(
                        drug=self.library.names[drug],
                        covered=bool(self.library.array("covered")[drug]),
                        studied=bool(studied[drug]),
                        pairs=len(scores),
                        worst=Severity(severities.max()),
                        graded=int(np.count_nonzero(severities)),
                        above_cutoff=int(np.sum(scores >= self.cutoff)),
                        mean=mean,
                        concern=tuple(count / len(scores) for count in findings) if by_severity else (mean,),
                    )
                )
        return sorted(found, key=lambda member: (not member.studied, member.concern, member.drug))

    def leading(self, most: int, by_severity: bool) -> "Comparison":
        """Cut down to the `most` rows and columns that are most implicated."""
        kept = []
        for side in self, self.transposed():
            members = side.members(by_severity) if len(side.rows) > most else []
            members.sort(key=lambda member: member.concern)
            dropped = {self.library.index[member.drug] for member in members[:-most]}
            kept.append([at for at, drug in enumerate(side.rows) if drug not in dropped])
        rows, columns, block = (
            [self.rows[at] for at in kept[0]],
            [self.columns[at] for at in kept[1]],
            np.ix_(*kept),
        )
        judged = Judgement(*(array[block] for array in self.judged))
        return Comparison(self.library, rows, columns, judged, self.scores[block], self.cutoff)


class Tally(NamedTuple):
    """Over the distinct pairs of a comparison."""

    pairs: int
    findings: dict[tuple[Verdict, Severity], int]  # worst first; documented stands for expected too
    above_cutoff: int
    mean: float
    spread: float  # the standard deviation
    lowest: float
    highest: float

    @property
    def graded(self) -> int:
        return sum(count for (_, severity), count in self.findings.items() if severity)


class Overview(NamedTuple):
    """Each array is classes x classes, and counts ordered pairs of different members."""

    classes: list[str]
    checked: np.ndarray
    flagged: dict[str, np.ndarray]  # by the kind of finding


def members_of(library: Library, names: Iterable[str], everyone: bool = True) -> list[int]:
    """The drugs of some classes, ATC classes and single drugs: set by set, each in alphabetical order.

    Unless `everyone` is wanted, a set that has drugs of our own tables, the common ones, gives only those.
    """
    found: list[int] = []
    for name in names:
        members = [library.index[name]] if name in library.index else library.find_class(name).members
        if not members:
            raise InputError(f"The class {name} has no member in the {library.name} library.")
        common = [] if everyone else [drug for drug in members if library.drugs[drug].own]
        found += sorted(common or members, key=library.names.__getitem__)
    return list(dict.fromkeys(found))


def compare_sets(
    library: Library, rows: Sequence[int], columns: Sequence[int], scores: np.ndarray, cutoff: float
) -> Comparison:
    """`scores` is one of the library's n x n matrices."""
    if not (rows and columns and len({*rows, *columns}) > 1):
        raise InputError("There is no pair to show: it takes a drug on each side, and two different ones.")
    judged = judge_grid(library, Places.systemic(rows), Places.systemic(columns))
    return Comparison(library, list(rows), list(columns), judged, scores[np.ix_(rows, columns)], cutoff)


def tally(comparison: Comparison) -> Tally:
    distinct = comparison.distinct
    verdicts, severities = (array[distinct] for array in comparison.judged[:2])
    findings = {(Verdict.DOCUMENTED, grade): severities == grade for grade in reversed(Severity) if grade}
    findings |= {
        (verdict, Severity.NONE): verdicts == at for at, verdict in enumerate(VERDICTS) if at >= PREDICTED
    }
    counts = {finding: int(found.sum()) for finding, found in findings.items() if found.any()}
    scores = comparison.scores[distinct]
    figures = map(float, (scores.mean(), scores.std(), scores.min(), scores.max()))
    return Tally(len(scores), counts, int(comparison.above_cutoff[distinct].sum()), *figures)


def least_implicated(members: Sequence[Member]) -> list[Member]:
    """Those of `Comparison.members` that tie for first place; none when the studied ones do not differ."""
    studied = [member for member in members if member.studied]
    least = [member for member in studied if member.concern == studied[0].concern]
    return least if len(least) < len(studied) else []


def pairs_of(comparison: Comparison) -> list[Pair]:
    """Worst first."""
    library, rows, columns = comparison[:3]
    firsts, seconds = np.nonzero(comparison.distinct)
    medicines = [Medicine(library.names[drug]) for drug in rows + columns]
    return judge_pairs(library, medicines, firsts, seconds + len(rows))


@lru_cache(maxsize=1)
def overview(library: Library) -> Overview:
    classes = [drug_class for drug_class in library.classes.values() if drug_class.members]
    drugs = sorted({drug for drug_class in classes for drug in drug_class.members})
    membership = np.array([np.isin(drugs, drug_class.members) for drug_class in classes], dtype=np.float32)
    judged = judge_grid(library, Places.systemic(drugs), Places.systemic(drugs))

    def count(wanted: np.ndarray) -> np.ndarray:
        np.fill_diagonal(wanted, False)
        return (membership @ wanted @ membership.T).astype(int)

    flagged = {
        "major or worse": count(judged.severity >= Severity.MAJOR),
        "moderate or worse": count(judged.severity >= Severity.MODERATE),
        "predicted": count(judged.verdict == PREDICTED),
    }
    return Overview([drug_class.name for drug_class in classes], count(judged.verdict != UNCHECKED), flagged)
