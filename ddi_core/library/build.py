"""The one pipeline that makes either library: join, names, similarities, models."""

from typing import Any

from ddi_core.library.classifying import build_classifiers
from ddi_core.library.contents import corpus_parts, coverage
from ddi_core.library.join import join
from ddi_core.library.kinds import build_kinds
from ddi_core.library.lexicon import build_lexicon
from ddi_core.library.molecule import build_molecule
from ddi_core.library.similarities import build_similarities
from ddi_core.library.store import Parts
from ddi_core.library.training import train
from ddi_core.paths import home
from ddi_core.progress import Progress, portion
from ddi_core.sources.catalogue import Files


def build(files: Files, progress: Progress) -> tuple[dict[str, Any], Parts]:
    """What the library covers, and its parts. With no files it is the built-in library."""
    progress("Joining drugs and records", 0)
    corpus = join(files)
    parts = corpus_parts(corpus) | build_lexicon(corpus, files)
    found = build_similarities(corpus, files, home() / "alignments", portion(progress, 0.05, 0.35))
    parts |= found.parts
    progress("Training the three classifiers", 0.35)
    parts |= build_classifiers(found.matrices, corpus.labels)
    progress("Learning the kinds of interaction", 0.42)
    parts |= build_kinds(found.matrices, corpus)
    progress("Learning to score new molecules", 0.45)
    parts |= build_molecule(found.matrices, corpus)
    parts |= train(corpus, found.matrices, found.pair_features, portion(progress, 0.5, 1))
    parts["unjoined"] = corpus.unjoined | {source: list(names) for source, names in found.unjoined.items()}
    return coverage(corpus), parts
