"""An environment that steps many games at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import MAX_PLIES, InputError, State
from .games import GameLike, integer, load_game, seed_or_fresh


class Batch(NamedTuple):
    """New arrays with a row for each game. Where `done`, the first three are of the next game."""

    observations: NDArray[np.float32]
    """What the seat to move sees."""
    masks: NDArray[np.bool_]
    to_move: NDArray[np.int32]
    rewards: NDArray[np.float32]
    """By seat, its share of the point where `done`, and otherwise 0."""
    done: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """The game is `done` because it reached `max_plies`, and is a draw."""


class VectorEnv:
    """Steps `size` games without the GIL. It draws chance, and restarts finished games."""

    def __init__(self, game: GameLike, size: int, *, seed: int | None = None, threads: int = 1,
                 max_plies: int = MAX_PLIES) -> None:
        self.game = load_game(game)
        self.seed = seed_or_fresh(seed)
        self._size = integer("size", size)
        self._games = _core.make_vector_env(
            self.game, self._size, self.seed, integer("threads", threads),
            integer("max_plies", max_plies))

    def __len__(self) -> int:
        return self._size

    def reset(self) -> Batch:
        """Starts every game again."""
        return Batch(*self._games.reset())

    def step(self, actions: ArrayLike) -> Batch:
        """Plays one action in each game. If any is illegal, no game changes."""
        given = np.asarray(actions)
        if given.shape != (self._size,) or given.dtype.kind not in "iu":
            raise InputError(f"step takes {self._size} integers, not an array of {given.dtype} "
                             f"with the shape {given.shape}")
        return Batch(*self._games.step(given))

    def random_actions(self) -> NDArray[np.int64]:
        """Draws a legal action for each game, uniformly."""
        return self._games.random_actions()

    def state(self, index: int) -> State:
        """Returns a copy of one game, with its secrets."""
        return self._games.state(integer("index", index))
