"""The Python door: `open_library()` and what can be asked of it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ddi_core.clinical import Line, Medicine, Status
from ddi_core.errors import InputError, LibraryError
from ddi_core.library.library import Library
from ddi_core.library.shelves import BUILT_IN, FULL, current_edition, require_same_tables, shelf
from ddi_core.progress import Progress, silent
from ddi_core.regimen import decisions
from ddi_core.regimen.check import Report, check_lines
from ddi_core.regimen.lines import LineReader

if TYPE_CHECKING:
    from ddi_core.regimen.explain import Explanation
    from ddi_core.regimen.molecule import MoleculeReport

# Text as people type it, or lines that a file reader has already accounted for.
MedicationList = str | Iterable[str | Line]


class Checker(Library):
    @cached_property
    def reader(self) -> LineReader:
        return LineReader(self)

    def check(self, lines: MedicationList) -> Report:
        return check_lines(self, self.reader.read_all([lines] if isinstance(lines, str) else lines))

    def check_file(self, data: bytes, filename: str) -> Report:
        """One patient's list as text, CSV, TSV, xlsx or FHIR."""
        from ddi_core.regimen.files.regimen import read_regimen

        return check_lines(self, read_regimen(self, data, filename))

    def medicine(self, text: str) -> Medicine:
        """The one drug that `text` names."""
        lines = self.reader.read_all([text])
        medicines = [medicine for line in lines for medicine in line.medicines]
        for line in lines:
            if line.status is not Status.MATCHED:
                offer = f" Did you mean {' or '.join(line.suggestions)}?" * bool(line.suggestions)
                raise InputError(f"{line.text!r} was not read as a drug of the {self.name} library.{offer}")
        if len(medicines) != 1:
            raise InputError(f"{text!r} names {', '.join(map(str, medicines)) or 'no drug'}; name one drug.")
        return medicines[0]

    def explain(self, first: str, second: str, evidence: str = "graded") -> "Explanation":
        from ddi_core.regimen.explain import explain

        return explain(self, self.medicine(first), self.medicine(second), evidence)

    def change(
        self, report: Report, add: MedicationList = (), remove: MedicationList = ()
    ) -> decisions.Change:
        """What is new, what goes away and which levels shift when products start or drugs stop."""
        after = report
        for line in self.check(remove).lines:
            if line.unread:
                raise InputError(f"{line.text!r} was not fully read, so it cannot be stopped. {line.reason}")
            after = check_lines(self, decisions.stop(after, line.medicines))
        return decisions.compare(report, check_lines(self, after.lines + self.check(add).lines))

    def substitutes(
        self, report: Report, drug: str, class_name: str | None = None
    ) -> list[decisions.Substitute]:
        return decisions.substitutes(report, self.medicine(drug), class_name)

    def score_molecule(self, smiles: str) -> "MoleculeReport":
        from ddi_core.regimen.molecule import score_molecule

        return score_molecule(self, smiles)


def open_library(progress: Progress = silent) -> Checker:
    """The full library whenever one was installed, else the built-in one, which is built on first use.

    A full library that cannot be trusted is refused: the smaller one never answers in its place.
    """
    if shelf(FULL).exists():
        return _open(current_edition(FULL))
    with suppress(LibraryError):
        return _open(current_edition(BUILT_IN))
    from ddi_core.library.install import install_builtin

    install_builtin(progress)
    return _open(current_edition(BUILT_IN))


@lru_cache(maxsize=1)
def _open(edition: Path) -> Checker:
    library = Checker(edition)
    require_same_tables(library)
    if not library.is_full:
        # Small enough to check whole, so that damage leads to a rebuild and not to an error later.
        library.verify()
    return library
