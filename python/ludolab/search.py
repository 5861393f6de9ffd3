"""Tree search guided by a policy and value network."""

from __future__ import annotations

import dataclasses
import random
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import MAX_PLIES, InputError, State
from .agents import Agent, Choice, Turn
from .games import GameLike, integer, load_game, seed_or_fresh
from .positions import Positions

Network: TypeAlias = Callable[[NDArray[np.float32]], tuple[ArrayLike, ArrayLike]]


class SearchResults(NamedTuple):
    """Arrays with a row for each state."""

    actions: NDArray[np.int64]
    policies: NDArray[np.float32]
    """The training targets: PUCT's visit shares, or Gumbel AlphaZero's improved policy."""
    visits: NDArray[np.int32]
    values: NDArray[np.float32]
    """Each seat's expected share of the point, beginning with the mover's."""


@dataclasses.dataclass
class _Settings:
    """What the C++ search reads. docs/python.md explains each field."""

    algorithm: str
    simulations: int
    batch_size: int
    threads: int
    c_puct: float
    dirichlet_fraction: float
    dirichlet_alpha: float | None
    sampled_plies: int
    considered_moves: int
    q_scale: float


class BatchedSearch:
    """Searches many positions at once, and calls `network` with one leaf of each.

    `network(observations)` returns logits, by leaf and action, and values. The values are each
    seat's expected share of the point, beginning with the mover's. With two seats, the mover's
    alone will do. Only the logits of legal actions are read.
    """

    def __init__(self, game: GameLike, network: Network, *,
                 algorithm: Literal["gumbel", "puct"] = "gumbel", simulations: int = 32,
                 batch_size: int = 256, threads: int = 1, seed: int | None = None,
                 c_puct: float = 1.25, dirichlet_fraction: float = 0.25,
                 dirichlet_alpha: float | None = None, sampled_plies: int = 30,
                 considered_moves: int = 16, q_scale: float = 0.1) -> None:
        if not callable(network):
            raise TypeError(f"a network is a function of observations, not {network!r}")
        self.game = load_game(game)
        self.network = network
        self.seed = seed_or_fresh(seed)
        self._seeds = random.Random(self.seed)
        self._settings = _Settings(
            str(algorithm).lower(), integer("simulations", simulations),
            integer("batch_size", batch_size), integer("threads", threads), float(c_puct),
            float(dirichlet_fraction),
            None if dirichlet_alpha is None else float(dirichlet_alpha),
            integer("sampled_plies", sampled_plies), integer("considered_moves", considered_moves),
            float(q_scale))
        _core.check_search(self.game, self._predict, self._settings)

    def run(self, states: Iterable[State], *, noise: bool = False,
            seconds: float | None = None) -> SearchResults:
        """Searches each state. `noise` explores as self-play does, and `seconds` is a limit."""
        if isinstance(states, State):
            raise TypeError("run takes a list of states, as in run([state])")
        return self._run(list(states), noise, self._seeds.getrandbits(63), seconds, self._settings)

    def selfplay(self, games: int, *, opening_plies: int = 0, max_plies: int = MAX_PLIES
                 ) -> Positions:
        """Plays games with noise, and returns the positions in which a seat had a choice.
        Each game begins with from 0 to `opening_plies` random plies, which are not returned."""
        return Positions.from_flat_arrays(self.game, _core.self_play(
            self.game, self._predict, self._settings, integer("games", games),
            integer("max_plies", max_plies), integer("opening_plies", opening_plies),
            self._seeds.getrandbits(63)))

    def choose(self, state: State, turn: Turn, *, noise: bool = False) -> Choice:
        """Searches one state within a turn's limits."""
        simulations = min(self._settings.simulations, turn.nodes or self._settings.simulations)
        found = self._run([state], noise, turn.seed, turn.seconds,
                          dataclasses.replace(self._settings, simulations=simulations))
        # A log's visits are its policy targets, and Sequential Halving's only show its schedule.
        counts = (found.visits[0] if self._settings.algorithm == "puct"
                  else np.rint(1000 * found.policies[0]))
        return Choice(int(found.actions[0]), float(found.values[0, 0]), int(found.visits.sum()),
                      {int(action): int(counts[action]) for action in np.flatnonzero(counts)})

    def _run(self, states: list[State], noise: bool, seed: int, seconds: float | None,
             settings: _Settings) -> SearchResults:
        for state in states:
            if not isinstance(state, State):
                raise TypeError(f"the search takes states, not {state!r}")
        return SearchResults(
            *_core.search(self.game, self._predict, settings, states, noise, seed, seconds))

    def _predict(self, observations: NDArray[np.float32]) -> tuple[NDArray[np.float32], ...]:
        leaves, seats = len(observations), self.game.seats
        answer = self.network(observations)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise InputError("the network must return a pair: logits and values")
        logits, values = (np.asarray(array, np.float32) for array in answer)
        if seats == 2 and values.shape in ((leaves,), (leaves, 1)):
            values = np.column_stack((values, 1 - values))
        for name, array, shape in (("logits", logits, (leaves, self.game.num_actions)),
                                   ("values", values, (leaves, seats))):
            if array.shape != shape:
                raise InputError(f"the network's {name} have the shape {array.shape}, not {shape}")
        return logits, values


class NetworkAgent(Agent):
    """Plays by a network's search. It takes the settings of BatchedSearch, and `noise` to explore
    in self-play."""

    def __init__(self, game: GameLike, network: Network, *, name: str = "network",
                 noise: bool = False, **settings: Any) -> None:
        self.name = name
        self._noise = noise
        self._search = BatchedSearch(game, network, **settings)

    def choose(self, state: State, turn: Turn | None = None) -> Choice:
        legal = state.legal_actions()
        if len(legal) == 1 and not state.is_chance:
            return Choice(legal[0])
        return self._search.choose(state, turn or Turn(), noise=self._noise)
