#!/usr/bin/env python3
"""Writes a heuristic for Othello in Python, fits its weights to logged games, and tests it."""

import argparse

import numpy as np
from numpy.typing import NDArray

import ludolab

FEATURES = ["corners", "beside empty corners", "edges", "discs", "frontier"]
CORNERS = ([0, 0, 7, 7], [0, 7, 0, 7])
DIAGONAL_NEIGHBOURS = ([1, 1, 6, 6], [1, 6, 1, 6])


def features(observations: NDArray[np.float32]) -> NDArray[np.float64]:
    """Returns a row of FEATURES for each observation: the viewer's count minus the enemy's."""
    own, enemy = observations[:, 0], observations[:, 1]
    lead, empty = own - enemy, 1 - own - enemy
    padded = np.pad(empty, ((0, 0), (1, 1), (1, 1)))
    beside_empty = np.max([padded[:, row:row + 8, column:column + 8]
                           for row in range(3) for column in range(3)], axis=0)
    return np.column_stack([
        lead[:, *CORNERS].sum(axis=1),
        (lead[:, *DIAGONAL_NEIGHBOURS] * empty[:, *CORNERS]).sum(axis=1),
        lead.sum(axis=(1, 2)) - lead[:, 1:7, 1:7].sum(axis=(1, 2)),
        lead.sum(axis=(1, 2)),
        (lead * beside_empty).sum(axis=(1, 2)),
    ]).astype(np.float64)


def fit(rows: NDArray[np.float64], results: NDArray[np.float32]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, with a little L2 regularisation."""
    weights = np.zeros(len(FEATURES))
    for _ in range(10):
        predicted = 1 / (1 + np.exp(-rows @ weights))
        hessian = (rows.T * predicted * (1 - predicted)) @ rows + np.eye(len(weights))
        weights -= np.linalg.solve(hessian, rows.T @ (predicted - results) + weights)
    return weights


class Greedy(ludolab.Agent):
    """Plays the move after which the heuristic is highest."""

    def __init__(self, name: str, weights: NDArray[np.float64]) -> None:
        self.name = name
        self.weights = weights

    def choose(self, state: ludolab.State, turn: ludolab.Turn) -> int:
        actions = state.legal_actions()
        after = np.array([state.child(action).observation(state.to_move) for action in actions])
        return actions[np.argmax(features(after) @ self.weights)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games of self-play to fit to")
    parser.add_argument("--db", default="ludolab.db", help="the run log")
    options = parser.parse_args()

    ludolab.selfplay("othello", "greedy", games=options.games, explore=0.1, seed=1, db=options.db)
    positions = ludolab.load_positions(options.db)
    weights = fit(features(positions.observations), positions.results[:, 0])
    for name, weight in zip(FEATURES, weights):
        print(f"{name:<22}{weight:+.3f}")

    guessed = Greedy("guessed", np.array([10.0, 0, 2, 1, 0]))
    result = ludolab.tournament("othello", [Greedy("fitted", weights), guessed], sprt=(0, 50),
                                seed=1, db=options.db)
    fitted = next(row for row in result.standings if row.name == "fitted")
    print(f"The fitted weights score {fitted.score:.1%} against the guessed ones in "
          f"{result.games} games. The SPRT accepts {result.sprt.verdict}.")


if __name__ == "__main__":
    main()
