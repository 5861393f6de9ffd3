#!/usr/bin/env python3
"""Measures the vector environment and the batched search, each beside its yardstick.

    python_speed.py [GAME] [--open-spiel PATH_OF_BENCHMARK_GAME]

The rounds of the two sides alternate, and each figure is the median of its rounds.
"""

import argparse
import functools
import re
import statistics
import subprocess
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import ludolab

Measure = Callable[[], float]


def steps_a_second(game: ludolab.Game, size: int, threads: int) -> float:
    """Random play with observations and masks. Drawing the actions is part of the time."""
    env = ludolab.VectorEnv(game, size, seed=1, threads=threads)
    steps = 0
    began = time.perf_counter()
    while time.perf_counter() - began < 1:
        env.step(env.random_actions())
        steps += size
    return steps / (time.perf_counter() - began)


def open_spiel_steps_a_second(program: str, game: str) -> float:
    output = subprocess.run([program, f"--game={game}", "--sims=4000", "--attempts=1"],
                            capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"([\d.]+) moves/s", output)[0])


def sample_states(game: ludolab.Game, count: int) -> list[ludolab.State]:
    """Positions from all stages of random games, in which a seat has a choice."""
    env = ludolab.VectorEnv(game, 1, seed=1)
    states: list[ludolab.State] = []
    while len(states) < count:
        for _ in range(7):
            env.step(env.random_actions())
        states += [state for state in [env.state(0)] if len(state.legal_actions()) > 1]
    return states


def batched_simulations_a_second(states: list[ludolab.State], puct: bool, simulations: int
                                 ) -> float:
    game = states[0].game
    random = np.random.default_rng(1)
    logits = random.normal(size=(len(states), game.num_actions)).astype(np.float32)
    values = random.dirichlet([8] * game.seats, len(states)).astype(np.float32)
    turns = iter(random.integers(len(states) // 2, size=100 * simulations))

    def network(observations: NDArray[np.float32]
                ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        first = next(turns)  # so that a search's leaves differ
        rows = slice(first, first + len(observations))
        return logits[rows], values[rows]

    search = ludolab.BatchedSearch(game, network, algorithm="puct" if puct else "gumbel",
                                   simulations=simulations, batch_size=len(states) // 2, seed=1)
    began = time.perf_counter()
    return float(search.run(states).visits.sum() / (time.perf_counter() - began))


def mcts_simulations_a_second(states: list[ludolab.State], simulations: int) -> float:
    """By the program's own timing, which leaves out making the agent."""
    agent = f"mcts:rollout=0,playouts={simulations},solver=false,reuse=false,hash=1"
    results = [ludolab.analyse(state, agent) for state in states]
    return simulations * len(states) / float(sum(result.seconds for result in results))


def compare(measures: dict[str, Measure], rounds: int) -> None:
    """Prints each median, and its ratio to the first."""
    samples = [[measure() for measure in measures.values()] for _ in range(rounds)]
    medians = [statistics.median(column) for column in zip(*samples)]
    for name, median in zip(measures, medians):
        print(f"  {name:<34}{median:>14,.0f}{median / medians[0]:>8.2f}×", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="othello")
    parser.add_argument("--open-spiel", help="OpenSpiel's benchmark_game program")
    parser.add_argument("--size", type=int, default=4096, help="games in the environment")
    parser.add_argument("--simulations", type=int, nargs="+", default=[100, 800])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    game = ludolab.load_game(options.game)

    print(f"Steps a second in {game.spec}, with {ludolab.KERNELS} kernels")
    measures: dict[str, Measure] = {}
    if options.open_spiel:
        measures["OpenSpiel"] = lambda: open_spiel_steps_a_second(options.open_spiel, game.spec)
    measures["VectorEnv on one thread"] = lambda: steps_a_second(game, options.size, 1)
    measures["VectorEnv on two threads"] = lambda: steps_a_second(game, options.size, 2)
    compare(measures, options.rounds)

    states = sample_states(game, 512)
    for count in options.simulations:
        print(f"Simulations a second, at {count} for a move")
        batched = functools.partial(batched_simulations_a_second, states, simulations=count)
        compare({"mcts:rollout=0": functools.partial(mcts_simulations_a_second, states, count),
                 "BatchedSearch with PUCT": functools.partial(batched, puct=True),
                 "BatchedSearch with Gumbel": functools.partial(batched, puct=False)},
                options.rounds)


if __name__ == "__main__":
    main()
