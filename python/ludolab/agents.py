"""Agents written in Python, and ludolab's own agents as Python objects."""

import abc
import dataclasses
import operator
from collections.abc import Callable, Mapping
from typing import SupportsIndex, TypeAlias

from . import _core
from ._core import InputError, State
from .games import GameLike, integer, load_game, seed_or_fresh


@dataclasses.dataclass(frozen=True)
class Turn:
    """What an agent is given besides the state."""

    seed: int = dataclasses.field(default_factory=lambda: seed_or_fresh(None))
    """For this move's randomness. It follows from the run's seed."""
    seconds: float | None = None
    """The time to aim at, if there is a clock or a GUI has set a limit."""
    nodes: int | None = None


@dataclasses.dataclass(frozen=True)
class Choice:
    """An action, with what the log may keep about it."""

    action: int
    score: float | None = None
    """The mover's expected share of the point."""
    nodes: int = 0
    visits: Mapping[int, int] = dataclasses.field(default_factory=dict)
    """By action."""

    def __index__(self) -> int:
        return self.action


Answer: TypeAlias = SupportsIndex | str  # a Choice is an index too


class Agent(abc.ABC):
    """An agent that needs more than a function of the state."""

    name = ""
    """What tables and logs call it. By default that is the name of its class."""

    def reset(self) -> None:
        """Called before each game."""

    @abc.abstractmethod
    def choose(self, state: State, turn: Turn) -> Answer:
        """Returns an action, a move's text or a Choice. The state is the agent's own copy."""


AgentLike: TypeAlias = str | Agent | Callable[[State], Answer]


class BuiltinAgent(Agent):
    """Any of ludolab's agents or another engine, by a spec such as "alphabeta:depth=4"."""

    def __init__(self, game: GameLike, spec: str) -> None:
        self.name = spec
        self._game, self._spec = load_game(game), spec
        self._player = _core.make_player(self._game, spec)

    def __reduce__(self) -> tuple[type, tuple[GameLike, str], dict[str, str]]:
        return BuiltinAgent, (self._game, self._spec), {"name": self.name}

    def reset(self) -> None:
        self._player.reset()

    def choose(self, state: State, turn: Turn | None = None) -> Choice:
        """Searches within the spec's limits and the turn's seconds."""
        turn = turn or Turn()
        return Choice(*self._player.choose(state, integer("seed", turn.seed), turn.seconds))


class Entrant:
    """Gives functions and Agents one interface, which hides secrets and checks every answer."""

    def __init__(self, agent: Agent | Callable[[State], Answer], name: str | None = None) -> None:
        if isinstance(agent, type) or not (isinstance(agent, Agent) or callable(agent)):
            raise TypeError(f"an agent is a spec, a function or an Agent object, not {agent!r}")
        self._agent = agent
        self.name = str(name or getattr(agent, "name", "")
                        or getattr(agent, "__name__", type(agent).__name__)).strip("<> ")

    def reset(self) -> None:
        if isinstance(self._agent, Agent):
            self._agent.reset()

    def choose(self, state: State, seed: int, seconds: float | None = None,
               nodes: int | None = None) -> Choice:
        seen = state.view(state.to_move) if state.game.has_secrets else state.copy()
        try:
            return _checked_choice(state, self._agent.choose(seen, Turn(seed, seconds, nodes))
                                   if isinstance(self._agent, Agent) else self._agent(seen))
        except Exception as error:
            error.add_note(f"ludolab: {self.name} was to move in {state.position!r}")
            raise


def _checked_choice(state: State, choice: Answer) -> Choice:
    if not isinstance(choice, Choice):
        return Choice(_action(state, choice))
    if choice.score is not None and not 0 <= choice.score <= 1:
        raise InputError(f"the score cannot be {choice.score}; it takes 0 to 1")
    if any(visits >= 2**32 for visits in choice.visits.values()):
        raise InputError("an action cannot have 2**32 visits or more")
    return Choice(_action(state, choice.action), choice.score, integer("nodes", choice.nodes),
                  {_action(state, action): integer("visits", visits)
                   for action, visits in choice.visits.items()})


def _action(state: State, move: SupportsIndex | str) -> int:
    if isinstance(move, str):
        return state.parse_move(move)
    if not hasattr(move, "__index__"):
        raise TypeError(f"an agent must return an action, a move's text or a Choice, not {move!r}")
    state.move_text(move)  # refuses an illegal action
    return operator.index(move)
