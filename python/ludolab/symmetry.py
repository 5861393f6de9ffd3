"""The rotations and reflections of a game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Symmetry:
    """Maps a position's arrays to those of its image. Each method takes one row or a batch."""

    def __init__(self, squares: NDArray[np.int32], actions: NDArray[np.int32]) -> None:
        self.squares = squares
        """By square of a flattened plane, its image."""
        self.actions = actions
        """By action, its image."""
        self._square_sources = np.argsort(squares)
        self._action_sources = np.argsort(actions)

    def observations(self, observations: NDArray[Any]) -> NDArray[Any]:
        planes = observations.reshape(*observations.shape[:-2], len(self.squares))
        return planes.take(self._square_sources, axis=-1).reshape(observations.shape)

    def policies(self, policies: NDArray[Any]) -> NDArray[Any]:
        """Maps policies, masks or logits."""
        if policies.shape[-1] != len(self.actions):
            raise ValueError(f"a policy has {len(self.actions)} actions, not {policies.shape[-1]}")
        return policies.take(self._action_sources, axis=-1)
