"""Loading games, and the arguments that all of the package takes alike."""

import operator
import os
import secrets
from typing import TypeAlias

from . import _core
from ._core import Game, InputError

GameLike: TypeAlias = Game | str | os.PathLike[str]


def load_game(game: GameLike) -> Game:
    """Loads a game by its spec, such as "tab:columns=7", or from a rule file."""
    return game if isinstance(game, Game) else _core.load_game(os.fspath(game))


def integer(name: str, value: int) -> int:
    """Returns any kind of integer as an int that C++ can hold."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not 0 <= number < 2**63:
        raise InputError(f"{name} cannot be {number}")
    return number


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(53) if seed is None else integer("seed", seed)
