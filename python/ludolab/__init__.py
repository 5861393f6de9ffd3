"""Abstract board games for AI research: rules, environments, search and tournaments."""

from . import _kernels  # noqa: F401  (it must come before any import of _core)
from ._core import CHANCE, KERNELS, NOBODY, VERSION, Game, InputError, State, game_names
from .agents import Agent, BuiltinAgent, Choice, Turn
from .commands import command, command_output
from .games import load_game
from .logs import Games, load_games, load_positions
from .positions import Positions
from .result import Result
from .search import BatchedSearch, NetworkAgent, SearchResults
from .symmetry import Symmetry
from .vector_env import Batch, VectorEnv
from .workflows import analyse, report, resume, selfplay, serve, solve, tournament, train, tune

__version__ = VERSION

__all__ = [
    "Agent", "Batch", "BatchedSearch", "BuiltinAgent", "CHANCE", "Choice", "Game", "Games",
    "InputError", "KERNELS", "NOBODY", "NetworkAgent", "Positions", "Result", "SearchResults",
    "State", "Symmetry", "Turn", "VectorEnv", "analyse", "command", "command_output",
    "game_names", "load_game", "load_games", "load_positions", "report", "resume", "selfplay",
    "serve", "solve", "tournament", "train", "tune",
]
