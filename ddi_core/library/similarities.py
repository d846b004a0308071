"""The build's similarity stage, and reading back what it stored."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ddi_core.library.join import Corpus
from ddi_core.library.store import Parts, Store
from ddi_core.progress import Progress, portion, silent
from ddi_core.similarity.knowledge import Knowledge
from ddi_core.similarity.profile import Profile
from ddi_core.similarity.registry import SIMILARITIES
from ddi_core.similarity.roles import Link, pair_features
from ddi_core.sources.catalogue import Files

QUANTILES = np.linspace(0, 1, 1000, endpoint=False)


class Similarities(NamedTuple):
    matrices: dict[str, np.ndarray]  # a source that fewer than two drugs have is absent
    pair_features: dict[str, np.ndarray]
    parts: Parts
    unjoined: dict[str, list[str]]


def build_similarities(
    corpus: Corpus, files: Files, cache: Path, progress: Progress = silent
) -> Similarities:
    """Every registered similarity that `files` and our own tables allow. `cache` keeps the alignments."""
    known = Knowledge(corpus.drugs, corpus.names.find_all, files, cache, portion(progress, 0.3, 0.9))
    profiles = {}
    for done, (key, source) in enumerate(SIMILARITIES.items()):
        progress(f"Gathering profiles: {source.label}", 0.3 * done / len(SIMILARITIES))
        profile = source.gather(known)
        if profile.matrix.any(axis=1).sum() > 1:
            profiles[key] = profile
    matrices = {key: SIMILARITIES[key].measure(known, profile) for key, profile in profiles.items()}

    progress("Ranking the similarities", 0.9)
    parts: Parts = {"links": [sorted(links) for links in known.proteins.links], "similarities": {}}
    for key, profile in profiles.items():
        parts[f"similarity.{key}"] = stored = matrices[key].astype(np.float16)
        parts[f"profile.{key}"] = np.packbits(profile.matrix, axis=1)
        parts[f"terms.{key}"] = list(profile.terms)
        parts["similarities"][key] = _summary(profile, stored)
    unjoined = {key: list(profile.unjoined) for key, profile in profiles.items() if profile.unjoined}
    return Similarities(matrices, pair_features(known.proteins.links), parts, unjoined)


def _summary(profile: Profile, similarity: np.ndarray) -> dict[str, object]:
    values = similarity[np.tri(len(similarity), k=-1, dtype=bool)].astype(np.float32)
    ranked = np.sort(values[~np.isnan(values)])
    return {
        "drugs": int(profile.matrix.any(axis=1).sum()),
        "filled": profile.filled,
        "unjoined": len(profile.unjoined),
        "quantiles": ranked[(QUANTILES * len(ranked)).astype(int)].tolist(),
    }


def stored_similarities(library: Store) -> dict[str, np.ndarray]:
    return {
        key: library.array(f"similarity.{key}").astype(np.float32) for key in library.document("similarities")
    }


def stored_links(library: Store, drug: int) -> list[Link]:
    return [Link(*link) for link in library.document("links")[drug]]


def stored_pair_features(library: Store) -> dict[str, np.ndarray]:
    return pair_features([stored_links(library, drug) for drug in range(len(library.document("links")))])


def stored_profiles(library: Store, key: str, drugs: list[int] | slice = slice(None)) -> np.ndarray:
    """The rows of a source's profile matrix, padded with empty columns to a multiple of eight."""
    return np.unpackbits(library.array(f"profile.{key}")[drugs], axis=1).view(bool)
