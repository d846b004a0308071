"""The likely kind of an interaction, by propagating one label for each type and direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

NEIGHBOURS_SHARE = (
    0.05  # of a drug's weight: records of the two drugs themselves count before their neighbours'
)
UNDIRECTED = "The risk or severity of"  # how the sentences begin that blame neither drug


@dataclass
class KindModel:
    records: np.ndarray  # m x 3: first drug, second drug, type, in the order of the type's sentence
    sentences: Sequence[str]
    influence: np.ndarray  # n x n: P of label propagation

    def shares(self, first: int, second: int, new: Sequence[int] = ()) -> np.ndarray:
        """2 x types, summing to 1: row 0 reads the sentence from first to second, and row 1 the other way.

        A type scores q_first' Y q_second, where Y marks its records and q is a drug with its neighbours.
        The pair's own record is hidden, as are those of the `new` drugs. All zero with no record in reach.
        """
        leaders, followers, types = self._columns
        near_first, near_second = self._reach(first, new), self._reach(second, new)
        weights = np.array(
            [near_first[leaders] * near_second[followers], near_second[leaders] * near_first[followers]]
        )
        weights[:, self.own_records(first, second)] = 0
        scores = self._merged(np.array([np.bincount(types, row, len(self.sentences)) for row in weights]))
        return scores / (scores.sum() or 1)

    def recorded(self, first: int, second: int) -> np.ndarray:
        """What the pair's own records say, laid out as `shares` is."""
        counts = np.zeros((2, len(self.sentences)))
        for leader, _, kind in self.records[self.own_records(first, second)]:
            counts[int(leader != first), kind] = 1
        return self._merged(counts) > 0

    def frequencies(self) -> np.ndarray:
        """The baseline: how often each type is recorded, in either direction alike."""
        return self._merged(np.tile(np.bincount(self._columns[2], minlength=len(self.sentences)), (2, 1)))

    def own_records(self, first: int, second: int) -> np.ndarray:
        leaders, followers, _ = self._columns
        return np.flatnonzero(
            (leaders == first) & (followers == second) | (leaders == second) & (followers == first)
        )

    def _reach(self, drug: int, new: Sequence[int]) -> np.ndarray:
        weights = self.influence[drug].astype(np.float32)
        weights[drug] = 0
        weights *= NEIGHBOURS_SHARE / (weights.sum() or 1)
        weights[drug] = 1 - NEIGHBOURS_SHARE
        weights[list(new)] = 0
        return weights

    def _merged(self, directed: np.ndarray) -> np.ndarray:
        """Both directions of an undirected type, gathered in row 0."""
        undirected = [sentence.startswith(UNDIRECTED) for sentence in self.sentences]
        return np.where(undirected, np.outer([1, 0], directed.sum(axis=0)), directed)

    @cached_property
    def _columns(self) -> np.ndarray:
        return np.ascontiguousarray(self.records.T, np.intp)


def likeliest(shares: np.ndarray, count: int) -> list[tuple[int, int]]:
    """The (direction, type) of the highest shares above zero."""
    ranked = np.argsort(-shares, axis=None, kind="stable")[:count]
    return [divmod(int(position), shares.shape[1]) for position in ranked if shares.flat[position] > 0]
