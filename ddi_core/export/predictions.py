"""Every pair's scores and decisions, as Parquet or CSV."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from pyarrow.csv import CSVWriter
from pyarrow.parquet import ParquetWriter

from ddi_core.clinical import Verdict
from ddi_core.errors import InputError
from ddi_core.library.bases import part
from ddi_core.library.library import Library
from ddi_core.progress import Progress, silent
from ddi_core.regimen import propagation_evidence as propagation
from ddi_core.regimen.verdicts import SEVERITIES, VERDICTS, Places, judge

WRITERS = {".parquet": ParquetWriter, ".csv": CSVWriter}
PAIRS_A_BLOCK = 500_000


def write_predictions(
    library: Library, path: Path, novel_only: bool = False, progress: Progress = silent
) -> int:
    """Each unordered pair once, or only the `predicted` ones. Returns the number of rows.

    The file appears whole or not at all.
    """
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"{path.name} must end in {' or '.join(WRITERS)}.")
    blocks = _blocks(library, novel_only, progress)
    first, written = next(blocks), 0
    try:
        with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
            partial = Path(folder) / path.name
            with partial.open("wb") as stream, WRITERS[path.suffix.lower()](stream, first.schema) as writer:
                for block in chain([first], blocks):
                    writer.write_table(block)
                    written += len(block)
            partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from error
    progress("Writing every pair", 1)
    return written


def _blocks(library: Library, novel_only: bool, progress: Progress) -> Iterator[pa.Table]:
    alphabetical = np.argsort(library.names)
    firsts, seconds = (alphabetical[side] for side in np.triu_indices(len(alphabetical), 1))
    for start in range(0, len(firsts), PAIRS_A_BLOCK):
        progress("Writing every pair", start / len(firsts))
        block = slice(start, start + PAIRS_A_BLOCK)
        yield _table(library, firsts[block], seconds[block], novel_only)


def _table(library: Library, firsts: np.ndarray, seconds: np.ndarray, novel_only: bool) -> pa.Table:
    judged = judge(library, Places.systemic(firsts), Places.systemic(seconds))
    names = pa.array(library.names)
    columns = {
        "a": names.take(firsts),
        "b": names.take(seconds),
        "verdict": pa.array([verdict.value for verdict in VERDICTS]).take(judged.verdict),
        "severity": pa.array([severity.word for severity in SEVERITIES]).take(judged.severity),
        "probability": judged.probability,
        "above_cutoff": judged.above_cutoff,
    }
    for base in propagation.bases(library):
        name, scores = part("propagated", base), propagation.scores(library, base)[firsts, seconds]
        columns |= {name: scores, f"{name}_above_cutoff": scores >= propagation.cutoff(library, base)}
    table = pa.table(columns)
    return table.filter(judged.verdict == VERDICTS.index(Verdict.PREDICTED)) if novel_only else table
