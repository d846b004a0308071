"""The build's model stage: propagation on each evidence base, the ensemble, and how good they are."""

import numpy as np

from ddi_core.evaluation.summary import summarise_models, summarise_propagation
from ddi_core.library.bases import GRADED, TWOSIDES, part
from ddi_core.library.join import Corpus
from ddi_core.library.store import Parts
from ddi_core.models.ensemble import Ensemble
from ddi_core.models.inputs import Matrices
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.propagation import LabelPropagation
from ddi_core.models.threads import one_thread
from ddi_core.progress import Progress, portion, silent


@one_thread()
def train(
    corpus: Corpus, similarities: Matrices, pair_features: Matrices, progress: Progress = silent
) -> Parts:
    ensemble = Ensemble().fit(similarities, corpus.labels, pair_features, progress=portion(progress, 0, 0.7))
    parts: Parts = {"probability": ensemble.scores_, "cutoffs": {"probability": ensemble.cutoff_}}

    graphs = {name: bistochastic(matrix) for name, matrix in similarities.items()}
    models, summaries = {}, {}
    for base, labels, share in ((GRADED, corpus.labels, 0.7), (TWOSIDES, corpus.twosides, 0.8)):
        if labels is not None:
            progress(f"Propagating the {base} records", share)
            models[base] = model = LabelPropagation().fit_graphs(graphs, labels)
            summaries[base] = summarise_propagation(graphs, labels, model)
            parts[part("labels", base)] = labels
            parts[part("propagated", base)] = model.scores_
            parts[part("influence", base)] = model.influence_
            parts[part("mixture", base)] = model.mixture_.toarray().astype(np.float16)
            parts["cutoffs"][part("propagated", base)] = model.cutoff_

    progress("Measuring the models", 0.9)
    summary = summarise_models(similarities, corpus.labels, models[GRADED], ensemble)
    return parts | {"evaluation": summary | {"bases": summaries}}
