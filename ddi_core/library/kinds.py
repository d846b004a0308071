"""The build's stage for kinds of interaction, which also measures how often the likeliest kind is right."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ddi_core.library.join import Corpus
from ddi_core.library.store import Parts, Store
from ddi_core.models.kinds import KindModel, likeliest
from ddi_core.models.normalisation import bistochastic, mix
from ddi_core.models.propagation import influence

MU = 0.3
MEASURED_PAIRS = 1000


def build_kinds(similarities: Mapping[str, np.ndarray], corpus: Corpus) -> Parts:
    if not len(corpus.kinds):
        return {}
    graphs = [bistochastic(similarity) for similarity in similarities.values()]
    spread = influence(mix(graphs, np.full(len(graphs), 1 / len(graphs))), MU).clip(0).astype(np.float16)
    model = KindModel(corpus.kinds.astype(np.int32), corpus.kind_sentences, spread)
    drawn = np.random.default_rng(0).permutation(model.records[:, :2])[:MEASURED_PAIRS]
    note = (
        f"{len(drawn):,} of DrugBank's {len(model.records):,} typed records, drawn at random. "
        "An answer is right only if both its type and its direction are."
    )
    return {
        "kinds.records": model.records,
        "kinds.influence": spread,
        "kinds": {"sentences": model.sentences, "measured": _measured(model, drawn), "note": note},
    }


def _measured(model: KindModel, records: np.ndarray) -> list[dict[str, object]]:
    # A record names the acting drug first, which would give the direction away.
    pairs = np.random.default_rng(0).permuted(records, axis=1).tolist()
    truths = [model.recorded(*pair) for pair in pairs]
    answers = {
        ("Most common type", "pairs"): [model.frequencies()] * len(pairs),
        ("Propagation", "pairs"): [model.shares(a, b) for a, b in pairs],
        ("Propagation", "one new drug"): [model.shares(a, b, new=[a]) for a, b in pairs],
        ("Propagation", "two new drugs"): [model.shares(a, b, new=[a, b]) for a, b in pairs],
    }

    def accuracy(scores: list[np.ndarray], top: int) -> float:
        tried = zip(truths, scores, strict=True)
        return float(
            np.mean([any(truth[kind] for kind in likeliest(shares, top)) for truth, shares in tried])
        )

    return [
        {"model": name, "hidden": hidden, "top 1": accuracy(scores, 1), "top 3": accuracy(scores, 3)}
        for (name, hidden), scores in answers.items()
    ]


@lru_cache(maxsize=2)
def stored_kinds(library: Store) -> KindModel:
    sentences = library.document("kinds")["sentences"]
    return KindModel(library.array("kinds.records"), sentences, library.array("kinds.influence"))
