import random
import zlib
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]

# Between them they have chance, extra turns, secrets, repetition and six seats.
KINDS = ["othello", "connect-four", "tab:columns=7", "xiangqi", "high-voltage:players=3",
         "chinese-checkers:players=6"]


def random_states(game, seed, plies):
    """Yields the states of a random game. Each is a copy."""
    chooser = random.Random(seed)
    state = game.start()
    yield state
    while not state.is_over and state.ply < plies:
        state = state.child(chooser.choice(state.legal_actions()))
        yield state


def decisions(game, seed, plies):
    return [state for state in random_states(game, seed, plies)
            if state.to_move >= 0 and len(state.legal_actions()) > 1]


def hashing_network(game):
    """Returns a network whose predictions are a hash of the observation."""
    def network(observations):
        generators = [np.random.default_rng(zlib.crc32(row.tobytes())) for row in observations]
        return ([generator.normal(size=game.num_actions) for generator in generators],
                [generator.dirichlet([2] * game.seats) for generator in generators])
    return network


def uniform_network(game):
    return lambda observations: (np.zeros((len(observations), game.num_actions)),
                                 np.full((len(observations), game.seats), 1 / game.seats))


def first_move(state):
    return state.legal_actions()[0]
