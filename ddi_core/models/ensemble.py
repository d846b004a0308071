"""Our own model: boosted trees over the similarities and the shape of the interaction graph."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ddi_core.models.boosting import CrossFitted, Rows
from ddi_core.models.features import Features
from ddi_core.models.inputs import checked_labels, checked_matrix, checked_similarities
from ddi_core.models.threads import one_thread
from ddi_core.models.validation import Pairs, best_cutoff, concatenated, pairs_where, sample, take
from ddi_core.progress import Progress, silent

PAIR_FOLDS = 10
DRUG_FOLDS = 8
ROWS_A_DRUG = 200  # training pairs for each drug that is hidden in turn
PAIRS_AT_ONCE = 1_000_000  # bounds the memory that features take


class Fold(NamedTuple):
    """Visible pairs, and the probabilities that they got while hidden."""

    hidden_drugs: np.ndarray
    pairs: Pairs
    probability: np.ndarray


def joined(folds: list[Fold]) -> tuple[Pairs, np.ndarray]:
    """The pairs of all the folds, and their probabilities."""
    return concatenated(fold.pairs for fold in folds), np.concatenate([fold.probability for fold in folds])


class Ensemble:
    """The probability that a pair interacts.

    Pairs with no, one and two new drugs (drugs with no visible label) each have their own trees and
    calibration, trained on visible pairs or drugs that are hidden fold by fold. A visible pair's
    score is the one it got in its fold, from features and trees that did not have its label.

    Fitted: `scores_` (n x n, symmetric), `cutoff_` (best F1 on validation pairs), `importances_`
    (each kind of feature's share of the gain), `weights_` (the same among the sources alone) and
    `folds_` (the folds, by their pairs' number of new drugs).
    """

    @one_thread()
    def fit(
        self,
        similarities: Mapping[str, ArrayLike],
        labels: ArrayLike,
        pair_features: Mapping[str, ArrayLike] | None = None,
        wanted: Pairs | None = None,
        progress: Progress = silent,
    ) -> Self:
        """`similarities` and `pair_features` are n x n, by name; `labels` is n x n of 1, 0 and NaN (hidden).

        To save time, `wanted` may give the only pairs whose scores are needed; others can stay NaN.
        """
        labels = checked_labels(labels)
        drugs = len(labels)
        sources = checked_similarities(similarities, drugs)
        extra = {
            name: checked_matrix(matrix, drugs, f"The pair feature {name!r}")
            for name, matrix in (pair_features or {}).items()
        }
        asked = np.full((drugs, drugs), wanted is None)
        if wanted is not None:
            asked[wanted] = asked[wanted[::-1]] = True
        is_new = np.isnan(labels).all(axis=1)
        newcomers = is_new.astype(np.int8) + is_new[:, None]

        progress("Learning what makes drugs alike", 0)
        features = Features({name: matrix for name, matrix in sources.items() if matrix.any()}, extra, labels)
        self.scores_ = np.full((drugs, drugs), np.nan, dtype=np.float32)
        self.folds_: dict[int, list[Fold]] = {}
        models = []
        for count in range(3) if wanted is None else np.unique(newcomers[asked]).tolist():
            progress(f"Scoring pairs with {count} of 2 drugs new", (0.15, 0.65, 0.9)[count])
            case = asked & (newcomers == count)
            models.append(self._score_new(features, case, count) if count else self._score(features, case))
        np.fill_diagonal(self.scores_, 0)

        pairs, probability = joined(self.folds_[min(self.folds_)])
        self.cutoff_ = best_cutoff(labels[pairs], probability)
        self.importances_ = _shares(models[0].gains)
        self.weights_ = _shares({name: models[0].gains[name] for name in sources})
        return self

    def _score(self, features: Features, asked: np.ndarray) -> CrossFitted:
        """Hidden pairs join the folds too, so every score comes from the same amount of evidence."""
        labels = features.labels
        pairs = pairs_where(asked | ~np.isnan(labels))
        numbers = np.random.default_rng(0).integers(PAIR_FOLDS, size=labels.shape, dtype=np.int8)[pairs]
        folds = [take(pairs, numbers == number) for number in range(PAIR_FOLDS)]
        rows = [Rows.of(features.none_new(fold)) for fold in folds]
        model = CrossFitted(rows, [labels[fold] for fold in folds])
        self.folds_[0] = []
        for fold, probability in zip(folds, model.held_out, strict=True):
            self.scores_[fold] = self.scores_[fold[::-1]] = probability
            visible = ~np.isnan(labels[fold])
            self.folds_[0].append(Fold(np.arange(0), take(fold, visible), probability[visible]))
        return model

    def _score_new(self, features: Features, asked: np.ndarray, count: int) -> CrossFitted:
        labels, visible = features.labels, ~np.isnan(features.labels)
        describe = features.one_new if count == 1 else features.two_new
        shuffled = np.random.default_rng(0).permutation(features.recorded)
        groups = [np.sort(part) for part in np.array_split(shuffled, min(DRUG_FOLDS, len(shuffled)))]
        folds = []
        for group in groups:
            pairs = _pairs_with(group, count, visible)
            folds.append(take(pairs, sample(labels[pairs], ROWS_A_DRUG * len(group))))
        rows = [Rows.of(describe(fold, group)) for fold, group in zip(folds, groups, strict=True)]
        model = CrossFitted(rows, [labels[fold] for fold in folds])
        self.folds_[count] = list(map(Fold, groups, folds, model.held_out))
        new = np.flatnonzero(~visible.any(axis=1))
        pairs = _pairs_with(new, count, asked)
        for start in range(0, len(pairs[0]), PAIRS_AT_ONCE):
            some = take(pairs, slice(start, start + PAIRS_AT_ONCE))
            self.scores_[some] = self.scores_[some[::-1]] = model.predict(Rows.of(describe(some, new)))
        return model


def _pairs_with(group: np.ndarray, count: int, mask: np.ndarray) -> Pairs:
    """The pairs of `mask` that have `count` (1 or 2) drugs in `group`. The first drug is always in it."""
    inside = np.isin(np.arange(len(mask)), group)
    if count == 2:
        return pairs_where(mask & inside & inside[:, None])
    first, second = np.nonzero(mask & ~inside & inside[:, None])
    return first, second


def _shares(gains: Mapping[str, float]) -> dict[str, float]:
    total = sum(gains.values())
    return {name: gain / total if total else 1 / len(gains) for name, gain in gains.items()}
