"""Smith-Waterman similarity between protein sequences, kept on disk because it takes a minute."""

import hashlib
import os
import tempfile
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ddi_core.progress import Progress, silent

MATRIX, GAP_OPEN, GAP_EXTEND = "BLOSUM62", 11, 1
CACHE_FILE = f"alignments-{MATRIX}-{GAP_OPEN}-{GAP_EXTEND}.npz"


def sequence_similarity(sequences: Sequence[str], cache: Path, progress: Progress = silent) -> np.ndarray:
    """s(a, b) / sqrt(s(a, a) s(b, b)) for local alignment scores s: p x p, in [0, 1].

    Scores are kept in the folder `cache` under each sequence's hash, so only new sequences are aligned.
    """
    position, kept = _recall(cache / CACHE_FILE)
    distinct = sorted(set(sequences), key=lambda sequence: (len(sequence), sequence))
    old = [sequence for sequence in distinct if _digest(sequence) in position]
    ordered = old + [sequence for sequence in distinct if _digest(sequence) not in position]

    scores = np.zeros((len(ordered), len(ordered)), np.int32)
    rows = [position[_digest(sequence)] for sequence in old]
    scores[: len(old), : len(old)] = kept[np.ix_(rows, rows)]
    if len(old) < len(ordered):
        _align(ordered, scores, len(old), progress)
        _keep(cache / CACHE_FILE, ordered, scores)

    row_of = {sequence: row for row, sequence in enumerate(ordered)}
    rows = [row_of[sequence] for sequence in sequences]
    norms = np.sqrt(np.maximum(scores.diagonal()[rows], 1))
    return (scores[np.ix_(rows, rows)] / np.outer(norms, norms)).clip(0, 1).astype(np.float32)


def _align(sequences: list[str], scores: np.ndarray, start: int, progress: Progress) -> None:
    """Fill the rows and columns of `scores` from `start` on."""
    import pyopal

    aligner = pyopal.Aligner(MATRIX, gap_open=GAP_OPEN, gap_extend=GAP_EXTEND)
    # BLOSUM62 has no selenocysteine, which stands where its relatives have cysteine.
    sequences = [sequence.replace("U", "C") for sequence in sequences]
    database = pyopal.Database(sequences, alphabet=aligner.alphabet)
    residues = np.cumsum([len(sequence) for sequence in sequences], dtype=float)

    def against_earlier(row: int) -> list[int]:
        return [hit.score for hit in aligner.align(sequences[row], database, overflow="simple", end=row + 1)]

    rows = range(start, len(sequences))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for row, found in zip(rows, pool.map(against_earlier, rows), strict=True):
            scores[row, : row + 1] = scores[: row + 1, row] = found
            if row % 50 == 0:
                progress("Aligning protein sequences", (residues[row] / residues[-1]) ** 2)


def _digest(sequence: str) -> str:
    return hashlib.sha256(sequence.encode()).hexdigest()


def _recall(path: Path) -> tuple[dict[str, int], np.ndarray]:
    """Each kept sequence's row, and the scores. A missing or damaged file holds nothing."""
    try:
        with path.open("rb") as file, np.load(file) as kept:
            return {digest: row for row, digest in enumerate(kept["digests"].tolist())}, kept["scores"]
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
        return {}, np.zeros((0, 0), np.int32)


def _keep(path: Path, sequences: list[str], scores: np.ndarray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        np.savez(draft, digests=[_digest(sequence) for sequence in sequences], scores=scores)
        draft.replace(path)
