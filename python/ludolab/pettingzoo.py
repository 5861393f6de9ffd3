"""A PettingZoo environment."""

from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from numpy.typing import NDArray

from . import _episodes
from ._core import MAX_PLIES
from .games import GameLike, integer, load_game


class GameEnv(pettingzoo.AECEnv):
    """A game in the Agent Environment Cycle API. Seat 0 is "player_0", and so on."""

    metadata = {"name": "ludolab_v0", "render_modes": _episodes.RENDER_MODES,
                "is_parallelizable": False}

    def __init__(self, game: GameLike, *, max_plies: int = MAX_PLIES,
                 render_mode: str | None = None) -> None:
        super().__init__()
        self.game = load_game(game)
        self.render_mode = _episodes.check_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self.observation_spaces = {agent: gymnasium.spaces.Dict({
            "observation": _episodes.observation_box(self.game),
            "action_mask": gymnasium.spaces.Box(0, 1, (self.game.num_actions,), np.int8),
        }) for agent in self.possible_agents}
        self.action_spaces: dict[str, Any] = {
            agent: gymnasium.spaces.Discrete(self.game.num_actions)
            for agent in self.possible_agents}
        self._max_plies = integer("max_plies", max_plies)
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.game_state = self.game.start()
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._advance()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError(f"{self.agent_selection} is to move, so its action cannot be None")
        else:
            self.game_state.apply(action)
            self._advance()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        mask = self.game_state.legal_mask() & (seat == self.game_state.to_move)
        return {"observation": self.game_state.observation(seat),
                "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        return _episodes.render(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but the API asks for this method beside `render`."""

    def _advance(self) -> None:
        state = self.game_state
        _episodes.draw_chance(state, self._random, self._max_plies)
        rewards = _episodes.zero_sum(state.results()) if state.is_over else [0.0] * self.game.seats
        self.rewards: dict[str, float] = dict(zip(self.agents, rewards))
        self.terminations: dict[str, bool] = dict.fromkeys(self.agents, state.is_over)
        self.truncations: dict[str, bool] = dict.fromkeys(
            self.agents, not state.is_over and state.ply >= self._max_plies)
        self._accumulate_rewards()
        if state.to_move >= 0:
            self.agent_selection = self.possible_agents[state.to_move]
        if self.render_mode == "human":
            self.render()
