"""The functions that pickles name. A pickle holds text, so that later releases can read it."""

import functools

from . import _core
from ._core import Game, InputError, State


def _check(version: int) -> None:
    if version > _core.PICKLE_VERSION:
        raise InputError(f"this pickle has format {version}, which takes a later ludolab")


@functools.lru_cache(maxsize=16)
def restore_game(version: int, full_spec: str) -> Game:
    _check(version)
    return _core.load_game(full_spec)


def restore_state(version: int, game: Game, start: str, moves: list[str]) -> State:
    _check(version)
    return game.start(start, moves)
