"""Training data as arrays."""

import dataclasses
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Game, InputError
from .symmetry import Symmetry

_BY_LEGAL_ACTION = ("legal_actions", "legal_policies")


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Positions in which a seat chose a move. A row of `values` or `results` has each seat's share
    of the point, beginning with the mover's. What a log does not know is NaN."""

    game: Game
    observations: NDArray[np.float32]
    to_move: NDArray[np.int32]
    actions: NDArray[np.int32]
    """The action that was played."""
    values: NDArray[np.float32]
    """The search's estimate."""
    results: NDArray[np.float32]
    games: NDArray[np.int64]
    """The number of the position's game."""
    plies: NDArray[np.int32]
    legal_counts: NDArray[np.int32]
    legal_actions: NDArray[np.int32]
    """Those of one position after another. Dense rows would take far more memory."""
    legal_policies: NDArray[np.float32]
    """The policy target of each of the `legal_actions`."""

    @classmethod
    def from_flat_arrays(cls, game: Game, arrays: dict[str, Any]) -> "Positions":
        rows = {"observations": game.observation_shape, "values": (game.seats,),
                "results": (game.seats,)}
        return cls(game, **{name: array.reshape(-1, *rows.get(name, ()))
                            for name, array in arrays.items()})

    @classmethod
    def concatenate(cls, parts: Iterable["Positions"]) -> "Positions":
        """Joins positions of one game, and numbers each part's games on from those before."""
        given = list(parts)
        if len({part.game for part in given}) != 1:
            raise InputError("concatenate takes one or more Positions, all of one game")
        arrays = {name: np.concatenate([getattr(part, name) for part in given])
                  for name in _ARRAYS}
        firsts = np.cumsum([0, *(part.games.max(initial=-1) + 1 for part in given[:-1])])
        arrays["games"] += np.repeat(firsts, [len(part) for part in given])
        return cls(given[0].game, **arrays)

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        return f"<{len(self)} Positions of {self.game.spec}>"

    def __getitem__(self, index: Any) -> "Positions":
        """Selects rows, as NumPy does: by a slice, by integers or by a mask."""
        rows = np.ravel(np.arange(len(self))[index])
        counts = self.legal_counts[rows]
        shifts = np.cumsum(self.legal_counts)[rows] - np.cumsum(counts)
        entries = np.arange(counts.sum()) + np.repeat(shifts, counts)
        return Positions(self.game, **{
            name: getattr(self, name)[entries if name in _BY_LEGAL_ACTION else rows]
            for name in _ARRAYS})

    @property
    def masks(self) -> NDArray[np.bool_]:
        """A new array of the legal actions, by position and action."""
        return self._dense(np.ones(len(self.legal_actions), bool))

    @property
    def policies(self) -> NDArray[np.float32]:
        """A new array of the policy targets, by position and action."""
        return self._dense(self.legal_policies)

    def transformed(self, symmetry: Symmetry) -> "Positions":
        return dataclasses.replace(
            self, observations=symmetry.observations(self.observations),
            actions=symmetry.actions[self.actions],
            legal_actions=symmetry.actions[self.legal_actions])

    def lambda_returns(self, decay: float) -> NDArray[np.float32]:
        """Returns TD(λ) value targets, with `decay` as λ: 0 gives the `values`, and 1 the
        `results`. Where one of them is unknown, the other is used. The rows must be in order."""
        if not 0 <= decay <= 1:
            raise InputError(f"λ cannot be {decay}; it takes 0 to 1")
        order = np.lexsort(np.array([self.plies, self.games]))
        if not np.array_equal(order, np.arange(len(self))):
            raise InputError("the positions are out of order; take λ-returns before shuffling")
        seats = np.arange(self.game.seats)
        # A log has only the mover's score, so the other seats share the rest equally.
        rest = (1 - self.values[:, :1]) / (len(seats) - 1)
        estimates = np.where(np.isnan(self.values), rest, self.values)
        targets = self.results.copy()
        is_last = np.diff(self.games, append=-1) != 0
        has_previous = ~np.roll(is_last, 1)
        rows = np.flatnonzero(is_last)
        while len(rows) > 0:
            values, later = estimates[rows], targets[rows]
            blend = np.where(np.isnan(later), values, values + decay * (later - values))
            targets[rows] = np.where(np.isnan(values), later, blend)
            rows = rows[has_previous[rows]] - 1
            shifts = self.to_move[rows] - self.to_move[rows + 1]
            targets[rows] = targets[rows[:, None] + 1, (seats + shifts[:, None]) % len(seats)]
        return targets

    def _dense(self, entries: NDArray[Any]) -> NDArray[Any]:
        dense = np.zeros((len(self), self.game.num_actions), entries.dtype)
        dense[np.repeat(np.arange(len(self)), self.legal_counts), self.legal_actions] = entries
        return dense


_ARRAYS = [field.name for field in dataclasses.fields(Positions) if field.name != "game"]
