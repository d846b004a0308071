"""The Python door."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.semi_supervised import LabelSpreading

from benchmarks.inputs import Inputs
from benchmarks.timing import Row, compare, seconds, timed
from ddi_core.export.report import to_html
from ddi_core.library.similarities import stored_similarities
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.propagation import influence, propagate

MU = 0.5


def run(inputs: Inputs) -> Iterator[Row]:
    library = inputs.library
    first, second = np.nonzero(
        np.triu(
            np.maximum(
                library.array("ruled"), library.array("graded")[: len(library.names), : len(library.names)]
            )
        )
    )
    names = np.array(library.names)
    table = pd.DataFrame({"a": pd.Categorical(names[first]), "b": pd.Categorical(names[second])})

    def lookup(count: int) -> float:
        drugs = inputs.drugs(count)
        return seconds(lambda: table[table["a"].isin(drugs) & table["b"].isin(drugs)])

    def fresh(work: Callable[[Any], object], prepare: Callable[[], Any]) -> float:
        return seconds(partial(work, prepare()))

    def report(count: int) -> Any:
        return library.check(inputs.lines(count))

    features: list[tuple[str, int, Callable[[Any], object], Callable[[], Any]]] = [
        *((f"check, {n} drugs", n, library.check, partial(inputs.lines, n)) for n in (2, 20, 100)),
        *((f"HTML report, {n} drugs", n, to_html, partial(report, n)) for n in (20, 100)),
        (
            "substitutes, 20 drugs",
            20,
            lambda r: library.substitutes(r, r.lines[0].text, "NSAIDs"),
            partial(report, 20),
        ),
        ("explain", 2, lambda pair: library.explain(*pair), partial(inputs.drugs, 2)),
        ("new molecule", 2, library.score_molecule, inputs.smiles),
    ]
    for name, count, work, prepare in features:
        yield compare(
            name, partial(fresh, work, prepare), "pandas look-up of the pairs", partial(lookup, count), 25
        )
    yield from _propagation(inputs)


def _propagation(inputs: Inputs) -> Iterator[Row]:
    graph = bistochastic(stored_similarities(inputs.library)["chemical"])
    known = np.nan_to_num(inputs.library.array("labels"))
    dense, n = graph.toarray(), len(known)
    ours = timed(lambda: propagate(influence(graph, MU), known))
    system = (np.eye(n) - MU * dense).astype(known.dtype)

    def spread_each() -> float:
        """Ten drugs, scaled up to all."""
        model = LabelSpreading(kernel=lambda *_: dense.copy(), alpha=MU)
        drugs = np.random.default_rng().choice(np.flatnonzero(known.any(axis=1)), 10)
        return seconds(lambda: [model.fit(np.arange(n)[:, None], known[drug]) for drug in drugs]) * n / 10

    yield compare(
        "propagation, all drugs", ours, "one dense solve", timed(lambda: np.linalg.solve(system, known)), 3
    )
    yield compare("propagation, all drugs", ours, "LabelSpreading, drug by drug", spread_each, 1)
