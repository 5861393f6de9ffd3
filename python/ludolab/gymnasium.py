"""A Gymnasium environment. Importing this module registers it as "ludolab/Game-v0"."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _episodes
from ._core import MAX_PLIES, InputError
from .agents import AgentLike, BuiltinAgent, Entrant
from .games import GameLike, integer, load_game

_MOST_RESTARTS = 1000


class GameEnv(gymnasium.Env[NDArray[np.float32], int]):
    """One seat of a game, against `opponent` in every other seat.

    The seat is drawn for each episode unless it is given. An illegal action forfeits the game,
    since Gymnasium's tools sample actions without a mask.
    """

    metadata = {"render_modes": _episodes.RENDER_MODES, "render_fps": 1}

    def __init__(self, game: GameLike, opponent: AgentLike = "random", *, seat: int | None = None,
                 max_plies: int = MAX_PLIES, render_mode: str | None = None) -> None:
        self.game = load_game(game)
        if seat is not None and seat not in range(self.game.seats):
            raise InputError(f"seat cannot be {seat}; it takes 0 to {self.game.seats - 1}")
        self.render_mode = _episodes.check_render_mode(render_mode)
        self.observation_space = _episodes.observation_box(self.game)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self.state = self.game.start()
        self.seat = seat or 0
        self._fixed_seat = seat
        self._max_plies = integer("max_plies", max_plies)
        self._is_running = False
        self._opponents = [
            Entrant(BuiltinAgent(self.game, opponent) if isinstance(opponent, str) else opponent)
            for _ in range(self.game.seats - 1)]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None
              ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        if self._fixed_seat is None:
            self.seat = int(self.np_random.integers(self.game.seats))
        for _ in range(_MOST_RESTARTS):
            for opponent in self._opponents:
                opponent.reset()
            self.state = self.game.start()
            self._play_others()
            if self._is_running:
                return self._observe()
        raise InputError(f"the game ends before seat {self.seat} has moved")

    def step(self, action: int
             ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is running; call reset")
        if not 0 <= action < self.game.num_actions:
            raise InputError(f"there is no action {action}")
        if not self.action_masks()[action]:
            self._is_running = False
            observation, info = self._observe()
            return observation, -1.0, True, False, {**info, "illegal_action": True}
        self.state.apply(action)
        self._play_others()
        is_over = self.state.is_over
        reward = _episodes.zero_sum(self.state.results())[self.seat] if is_over else 0.0
        observation, info = self._observe()
        return observation, reward, is_over, not is_over and not self._is_running, info

    def action_masks(self) -> NDArray[np.bool_]:
        """By action, whether it is legal."""
        return np.logical_and(self.state.legal_mask(), self._is_running)

    def render(self) -> Any:
        return _episodes.render(self.state.view(self.seat), self.render_mode)

    def _play_others(self) -> None:
        state = self.state
        while True:
            _episodes.draw_chance(state, self.np_random, self._max_plies)
            self._is_running = not state.is_over and state.ply < self._max_plies
            if not self._is_running or state.to_move == self.seat:
                return
            opponent = self._opponents[(state.to_move - self.seat) % self.game.seats - 1]
            state.apply(opponent.choose(state, int(self.np_random.integers(2**53))).action)

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "seat": self.seat}
        return self.state.observation(self.seat), info


gymnasium.register("ludolab/Game-v0", entry_point="ludolab.gymnasium:GameEnv")
