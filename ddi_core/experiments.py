"""The experiments of `ddi evaluate`, wired to their files and to the library."""

from pathlib import Path

import numpy as np

from ddi_core.checker import open_library
from ddi_core.errors import LibraryError
from ddi_core.evaluation import zhang_cases
from ddi_core.evaluation.demirsoy import FILES as DEMIRSOY_FILES
from ddi_core.evaluation.demirsoy import run_demirsoy
from ddi_core.evaluation.library import compare_models
from ddi_core.evaluation.results import Table
from ddi_core.evaluation.zhang import run_zhang
from ddi_core.library.bases import TWOSIDES, part
from ddi_core.library.library import Library
from ddi_core.library.shelves import FULL, shelf
from ddi_core.library.similarities import stored_pair_features, stored_profiles, stored_similarities
from ddi_core.progress import Progress, portion, silent
from ddi_core.regimen import propagation_evidence
from ddi_core.sources import zhang as zhang_source
from ddi_core.sources.catalogue import Files, catalogue
from ddi_core.sources.download import fetch

FETCHING = 0.02  # of the whole


def zhang(repeats: int, mirror: Path | None = None, progress: Progress = silent) -> list[Table]:
    """The hold-outs need only the authors' files. The checks of novel predictions need the full library."""
    files = _fetch(zhang_source.FILES, mirror, progress)
    checks = _novel_predictions(open_library()) if shelf(FULL).exists() else []
    missing = "They need the full library, with TWOSIDES and side effects. Run `ddi build`."
    checks = checks or [Table("Novel predictions and case studies", [{"not run": missing}])]
    return run_zhang(*zhang_source.read(files), repeats, portion(progress, FETCHING, 1)) + checks


def demirsoy(repeats: int, mirror: Path | None = None, progress: Progress = silent) -> list[Table]:
    if not shelf(FULL).exists():
        raise LibraryError("Demirsoy's experiment needs the full library's similarities. Run `ddi build`.")
    full, files = open_library(), _fetch(DEMIRSOY_FILES, mirror, progress)
    similarities, pair_features = stored_similarities(full), stored_pair_features(full)
    return run_demirsoy(
        full.drugs, similarities, files, repeats, portion(progress, FETCHING, 1), pair_features
    )


def library(repeats: int, progress: Progress = silent) -> list[Table]:
    """Every model on fresh splits of the library's labels, then what its build measured of the rest."""
    opened = open_library(progress)
    similarities, pair_features = stored_similarities(opened), stored_pair_features(opened)
    tables = compare_models(similarities, opened.array("labels"), pair_features, repeats, progress)
    labels = "The full library's graded records" if opened.is_full else "The built-in library's own rules"
    tables = [table._replace(title=f"{labels}, {table.title}") for table in tables]
    for name, title in (("kinds", "The kind of an interaction"), ("molecule", "A new molecule")):
        if opened.has(name):
            tables.append(Table(title, opened.document(name)["measured"], opened.document(name)["note"]))
    return tables


def _fetch(names: tuple[str, ...], mirror: Path | None, progress: Progress) -> Files:
    return fetch([catalogue()[name] for name in names], mirror, portion(progress, 0, FETCHING))


def _novel_predictions(full: Library) -> list[Table]:
    """Nothing when the build had to go without a source that they need."""
    profiles = [stored_profiles(full, key) for key in ("label", "offlabel") if full.has(f"profile.{key}")]
    if not profiles or TWOSIDES not in propagation_evidence.bases(full):
        return []
    drugs = np.hstack(profiles).max(axis=1)
    propagated = zhang_cases.Propagated(
        propagation_evidence.scores(full, TWOSIDES),
        propagation_evidence.cutoff(full, TWOSIDES),
        full.array(part("labels", TWOSIDES)) == 1,
    )
    members = {
        name: [full.index[name]] if name in full.index else full.find_class(name).members
        for case in zhang_cases.CASES
        for name in case.first + case.second
    }
    drugbank = _listed_by(full, "DrugBank")
    checks = [zhang_cases.drugbank_check(propagated, drugbank, drugs)] if drugbank.any() else []
    return [*checks, zhang_cases.case_studies(propagated, members, drugs)]


def _listed_by(full: Library, source: str) -> np.ndarray:
    """The n x n mask of the pairs of drugs that a source has a record of."""
    records = full.array("records")
    records = records[np.array([note[0] == source for note in full.document("notes")])[records["note"]]]
    listed = np.zeros(full.array("graded").shape, dtype=bool)
    listed[records["first"], records["second"]] = True
    return (listed | listed.T)[: len(full.names), : len(full.names)]
