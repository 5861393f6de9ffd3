"""What the Gymnasium and PettingZoo environments share."""

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._core import Game, InputError, State

RENDER_MODES = ["ansi", "human"]


def observation_box(game: Game) -> gymnasium.spaces.Box:
    # Only the size of an integer bounds a rule file's score. The libraries ask for a finite bound.
    bound = 2.0**31
    return gymnasium.spaces.Box(-bound, bound, game.observation_shape, np.float32)


def draw_chance(state: State, random: np.random.Generator, max_plies: int) -> None:
    while state.is_chance and state.ply < max_plies:
        actions, probabilities = zip(*state.chance_outcomes())
        state.apply(actions[random.choice(len(actions), p=probabilities)])


def zero_sum(shares: NDArray[np.float64]) -> list[float]:
    """Scales shares of the point so that a sole winner gets 1, and a draw gives 0."""
    seats = len(shares)
    return [float(seats * share - 1) / (seats - 1) for share in shares]


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InputError(f"render_mode cannot be {mode!r}; it takes {' or '.join(RENDER_MODES)}")
    return mode


def render(state: State, mode: str | None) -> str | None:
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
