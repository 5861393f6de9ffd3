#!/usr/bin/env python3
"""Learns any ludolab game by self-play, as AlphaZero does, and then tests the network in a match.

    alphazero.py connect-four --minutes 60 --opponent mcts:playouts=1000

The network is saved after each iteration, and the same command continues from there.
"""

import argparse
import collections
import dataclasses
import math
import os
import time
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import ludolab


def convolution(inputs: int, outputs: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, size, padding=size // 2, bias=False),
                         nn.BatchNorm2d(outputs))


class ResidualBlock(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(convolution(channels, channels, 3), nn.ReLU(),
                                    convolution(channels, channels, 3))

    def forward(self, planes: Tensor) -> Tensor:
        return torch.relu(planes + self.layers(planes))


class PolicyValueNetwork(nn.Module):
    """A residual tower, with logits for the actions and for the seats' shares of the point."""

    def __init__(self, game: ludolab.Game, channels: int, blocks: int) -> None:
        super().__init__()
        planes, rows, columns = game.observation_shape
        self.tower = nn.Sequential(convolution(planes, channels, 3), nn.ReLU(),
                                   *(ResidualBlock(channels) for _ in range(blocks)))
        self.policy = nn.Sequential(convolution(channels, 4, 1), nn.ReLU(), nn.Flatten(),
                                    nn.Linear(4 * rows * columns, game.num_actions))
        self.value = nn.Sequential(convolution(channels, 8, 1), nn.ReLU(), nn.Flatten(),
                                   nn.Linear(8 * rows * columns, 64), nn.ReLU(),
                                   nn.Linear(64, game.seats))

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        planes = self.tower(observations.contiguous(memory_format=torch.channels_last))
        return self.policy(planes), self.value(planes)


class Learner:
    """A network, its optimiser, and the positions of the last few iterations."""

    def __init__(self, game: ludolab.Game, options: argparse.Namespace) -> None:
        self.game = game
        self.options = options
        self.device = torch.device(options.device)
        self.network = PolicyValueNetwork(game, options.channels, options.blocks).to(self.device)
        self.network.eval()
        self.optimiser = torch.optim.AdamW(self.network.parameters(), weight_decay=0.05)
        self.replay: collections.deque[ludolab.Positions] = collections.deque(maxlen=options.window)
        self.symmetries = game.symmetries()
        self.random = np.random.default_rng(options.seed)
        self.seconds = 0.0
        self.games = 0

    def tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def predict(self, observations: NDArray[np.float32]
                ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The callback of ludolab's search."""
        with torch.inference_mode():
            logits, values = self.network(self.tensor(observations))
            return logits.cpu().numpy(), values.softmax(1).cpu().numpy()

    def remember(self, positions: ludolab.Positions) -> None:
        # A game's result is a noisy target, so it is blended with the later searches' values.
        targets = positions.lambda_returns(self.options.decay)
        self.replay.append(dataclasses.replace(positions, values=targets))

    def learn(self, steps: int, rate: float) -> tuple[float, float]:
        """Trains on random batches from the replay window, and returns the two mean losses."""
        window = ludolab.Positions.concatenate(self.replay)
        self.optimiser.param_groups[0]["lr"] = rate
        self.network.train()
        losses = []
        for _ in range(steps):
            batch = window[self.random.integers(len(window), size=self.options.batch)]
            symmetry = self.symmetries[self.random.integers(len(self.symmetries))]
            losses.append(self.step(batch.transformed(symmetry)))
        self.network.eval()
        policy_loss, value_loss = np.mean(losses, axis=0)
        return policy_loss, value_loss

    def step(self, batch: ludolab.Positions) -> tuple[float, float]:
        logits, values = self.network(self.tensor(batch.observations))
        legal_logits = logits.masked_fill(~self.tensor(batch.masks), -1e9)
        policy_loss = nn.functional.cross_entropy(legal_logits, self.tensor(batch.policies))
        value_loss = nn.functional.cross_entropy(values, self.tensor(batch.values))
        self.optimiser.zero_grad()
        torch.autograd.backward(policy_loss + self.options.value_weight * value_loss)
        self.optimiser.step()
        return policy_loss.item(), value_loss.item()

    def save(self, path: Path) -> None:
        # The file is replaced whole, so that a kill cannot leave half of it.
        unfinished = path.with_name(path.name + ".part")
        torch.save({"version": 1, "game": self.game.full_spec, "seconds": self.seconds,
                    "games": self.games, "channels": self.options.channels,
                    "blocks": self.options.blocks, "network": self.network.state_dict(),
                    "optimiser": self.optimiser.state_dict()}, unfinished)
        os.replace(unfinished, path)

    def restore(self, saved: dict[str, Any]) -> None:
        self.network.load_state_dict(saved["network"])
        self.optimiser.load_state_dict(saved["optimiser"])
        self.seconds, self.games = saved["seconds"], saved["games"]


def load_or_start(game: ludolab.Game, options: argparse.Namespace) -> Learner:
    if not options.out.exists():
        if options.serve or options.minutes == 0:
            raise ludolab.InputError(f"there is no network in {options.out}")
        return Learner(game, options)
    saved = torch.load(options.out, map_location="cpu") if zipfile.is_zipfile(options.out) else {}
    if saved.get("game") != game.full_spec:
        raise ludolab.InputError(f"{options.out} is no network for this game; choose another --out")
    options.channels, options.blocks = saved["channels"], saved["blocks"]
    learner = Learner(game, options)
    learner.restore(saved)
    return learner


def train(learner: Learner, options: argparse.Namespace) -> None:
    search = ludolab.BatchedSearch(
        learner.game, learner.predict, algorithm=options.algorithm, simulations=options.simulations,
        batch_size=options.games, seed=options.seed + learner.games)
    while learner.seconds < 60 * options.minutes:
        began = time.monotonic()
        positions = search.selfplay(options.games, opening_plies=options.opening_plies,
                                    max_plies=options.max_plies)
        speed = options.games / (time.monotonic() - began)
        learner.remember(positions)
        # The learning rate falls along half a cosine.
        rate = options.rate * (1 + math.cos(math.pi * learner.seconds / (60 * options.minutes))) / 2
        steps = math.ceil(options.reuse * len(positions) / options.batch)
        policy_loss, value_loss = learner.learn(steps, rate)
        learner.games += options.games
        learner.seconds += time.monotonic() - began
        learner.save(options.out)
        print(f"{learner.seconds / 60:5.1f} min  {learner.games:6} games, {speed:.1f} a second  "
              f"policy loss {policy_loss:.3f}  value loss {value_loss:.3f}", flush=True)


def test(agent: ludolab.NetworkAgent, game: ludolab.Game, options: argparse.Namespace) -> None:
    result = ludolab.tournament(game, [agent, options.opponent], games=options.test_games,
                                opening_plies=options.test_opening_plies,
                                max_plies=options.max_plies, seed=options.seed, db=options.db)
    row = next(row for row in result.standings if row.name == agent.name)
    error = "" if row.elo_error is None else f", which is {row.elo:+.0f} ± {row.elo_error:.0f} Elo"
    print(f"{row.name} scores {row.score:.1%} against {options.opponent} in {row.games} games"
          f"{error}.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0],
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("game", help="a spec, such as tab:columns=7, or a rule file")
    add("--out", type=Path, default="alphazero.pt", help="the saved network")
    add("--minutes", type=float, default=60, help="training time in all; 0 only tests")
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu", help="PyTorch's")
    add("--seed", type=int, default=1, help="for the weights, the games and the batches")
    add("--channels", type=int, default=32, help="the width of a new network")
    add("--blocks", type=int, default=4, help="its residual blocks")
    add("--algorithm", choices=["gumbel", "puct"], default="gumbel", help="for self-play")
    add("--simulations", type=int, default=24, help="for a move in self-play")
    add("--games", type=int, default=128, help="played at once, in each iteration")
    add("--opening-plies", type=int, default=8, help="the most random plies that begin a game")
    add("--max-plies", type=int, default=2000, help="after which a game is a draw")
    add("--window", type=int, default=32, help="the iterations whose positions are kept")
    add("--reuse", type=float, default=4, help="how often a position is trained on")
    add("--batch", type=int, default=256, help="positions in a training step")
    add("--rate", type=float, default=0.004, help="the first learning rate")
    add("--decay", type=float, default=0.8, help="λ of the TD(λ) value targets")
    add("--value-weight", type=float, default=2, help="of the value loss, against the policy's")
    add("--opponent", default="mcts:playouts=1000", help="the agent to test against")
    add("--test-games", type=int, default=200, help="0 skips the test")
    add("--test-simulations", type=int, default=100, help="for a move in the test")
    add("--test-opening-plies", type=int, help="random plies; by default they suit the game")
    add("--db", type=Path, default="ludolab.db", help="the log of the test")
    add("--serve", action="store_true", help="play as a UGI engine, instead of training")
    options = parser.parse_args()
    for path in (options.out, options.db):
        if not path.parent.is_dir():
            parser.error(f"there is no folder {path.parent}")
    return options


def main() -> None:
    options = parse_options()
    torch.manual_seed(options.seed)
    game = ludolab.load_game(options.game)
    learner = load_or_start(game, options)
    agent = ludolab.NetworkAgent(game, learner.predict, name="alphazero",
                                 simulations=options.test_simulations)
    if options.serve:
        ludolab.serve(game, agent)
        return
    ludolab.BuiltinAgent(game, options.opponent)  # a wrong spec should fail before the training
    train(learner, options)
    if options.test_games > 0:
        test(agent, game, options)


if __name__ == "__main__":
    try:
        main()
    except ludolab.InputError as error:
        raise SystemExit(f"alphazero.py: {error}")
    except KeyboardInterrupt:
        raise SystemExit("alphazero.py: interrupted; the same command continues from there")
