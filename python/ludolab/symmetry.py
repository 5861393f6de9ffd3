"""The rotations and reflections of a game."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError


class Symmetry:
    """Maps a position's arrays to those of its image. Each method takes one row or a batch."""

    def __init__(self, squares: NDArray[np.int32], actions: NDArray[np.int32],
                 observation_shape: tuple[int, int, int]) -> None:
        self.squares = squares
        """By square of a flattened plane, its image."""
        self.actions = actions
        """By action, its image."""
        self._plane_shape = observation_shape[1:]
        self._square_sources = np.argsort(squares)
        self._action_sources = np.argsort(actions)

    def observations(self, observations: ArrayLike) -> NDArray[Any]:
        planes = _ending_in(self._plane_shape, observations)
        flat = planes.reshape(*planes.shape[:-2], len(self.squares))
        return flat.take(self._square_sources, axis=-1).reshape(planes.shape)

    def policies(self, policies: ArrayLike) -> NDArray[Any]:
        """Maps policies, masks or logits."""
        return _ending_in(self.actions.shape, policies).take(self._action_sources, axis=-1)


def _ending_in(shape: tuple[int, ...], given: ArrayLike) -> NDArray[Any]:
    array = np.asarray(given)
    if array.shape[-len(shape):] != shape:
        raise InputError(f"the array's shape is {array.shape}, and should end in {shape}")
    return array
