"""Reading a run log into arrays."""

import dataclasses
import os
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import DEFAULT_LOG, Game, State
from .games import integer
from .positions import Positions

Runs: TypeAlias = int | Iterable[int] | None


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Logged games, with a row for each. `Positions.games` indexes these rows."""

    game: Game
    runs: NDArray[np.int64]
    numbers: NDArray[np.int64]
    """The game's number in its run."""
    players: NDArray[np.str_]
    """By seat."""
    results: NDArray[np.float64]
    """By seat, its share of the point, or NaN in an unfinished game."""
    reasons: NDArray[np.str_]
    plies: NDArray[np.int64]
    opening_plies: NDArray[np.int64]
    starts: list[str]
    """Empty for the game's own start."""
    moves: list[list[str]]

    def __len__(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        return f"<{len(self)} Games of {self.game.spec}>"

    def state(self, index: int, ply: int | None = None) -> State:
        """Replays a game, to its end or for `ply` plies."""
        return self.game.start(self.starts[index], self.moves[index][:ply])


def load_games(db: str | os.PathLike[str] = DEFAULT_LOG, run: Runs = None) -> Games:
    """Loads the games of one run, of several, or by default of the latest."""
    game, rows = _core.load_games(db, _run_ids(run))
    return Games(
        game,
        runs=np.array([row["run"] for row in rows], np.int64),
        numbers=np.array([row["number"] for row in rows], np.int64),
        players=np.array([row["players"] for row in rows], np.str_).reshape(-1, game.seats),
        results=np.array([row["results"] for row in rows], np.float64).reshape(-1, game.seats),
        reasons=np.array([row["reason"] for row in rows], np.str_),
        plies=np.array([len(row["moves"]) for row in rows], np.int64),
        opening_plies=np.array([row["opening_plies"] for row in rows], np.int64),
        starts=[row["start"] for row in rows],
        moves=[row["moves"] for row in rows])


def load_positions(db: str | os.PathLike[str] = DEFAULT_LOG, run: Runs = None) -> Positions:
    """Loads the positions in which an agent chose the move. The policy target is the search's
    visits where the log has them, and otherwise the move that was played."""
    return Positions.from_flat_arrays(*_core.load_positions(db, _run_ids(run)))


def _run_ids(run: Runs) -> list[int | None]:
    if run is None:
        return [None]
    return [integer("run", one) for one in (run if isinstance(run, Iterable) else [run])]
