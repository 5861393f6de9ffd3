"""Runs programs, and times two of them in turns on the same work."""

import json
import math
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build/ludolab"


@dataclass
class Timing:
    seconds: float  # for all the work, or for one unit of it
    results: tuple[float, ...] = ()  # both programs must agree on these


Timer = Callable[[], Timing]
Contests = Iterator[tuple[str, Timer, Timer]]


def output_of(*words: object, text: str = "", folder: Path | None = None) -> str:
    return subprocess.run([str(word) for word in words], input=text, cwd=folder, text=True,
                          capture_output=True, check=True).stdout


def find(pattern: str, text: str) -> tuple[str, ...]:
    match = re.search(pattern, text, re.MULTILINE)
    if not match:
        raise ValueError(f"the peer printed nothing like {pattern!r}")
    return match.groups()


def ludolab(*words: object, program: Path = PROGRAM) -> Any:
    return json.loads(output_of(program, *words, "--json"))


def build() -> None:
    subprocess.run([ROOT / "run", "--version"], stdout=sys.stderr, check=True)


def perft(game: str, depth: int) -> Timing:
    report = ludolab("perft", game, depth, "--threads", 1)
    return Timing(report["seconds"], (report["nodes"],))


def bench(game: object, rate: str, seconds: float, program: Path = PROGRAM) -> Timing:
    report = ludolab("bench", game, "--seconds", seconds, program=program)
    return Timing(1 / report["games"][0][rate])


def random_play(game: str, program: Path = PROGRAM) -> Timing:
    return bench(game, "moves_per_second", 1.5, program)


def self_play(game: str, *flags: object, program: Path = PROGRAM) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        return ludolab("selfplay", game, *flags, "--seed", 1, "--db", Path(folder, "log.db"),
                       program=program)


def middle_games(game: str, count: int, weights: object, program: Path = PROGRAM) -> list[str]:
    """Returns the moves up to one position of each of some games, from early to halfway."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.db")
        ludolab("selfplay", game, "--agent", f"expectimax:depth=2,weights={weights}", "--explore",
                0.05, "--games", count, "--seed", 1, "--db", log, program=program)
        with closing(sqlite3.connect(log)) as database:
            games = database.execute("SELECT moves, movers FROM games ORDER BY game_index")
            records = [(json.loads(moves), json.loads(movers)) for moves, movers in games]
    lines = []
    for index, (moves, movers) in enumerate(records):
        decisions = [ply for ply, mover in enumerate(movers) if mover >= 0][:120]
        plies = decisions[len(decisions) * (count + 2 * index) // (6 * count)]
        lines.append(" ".join(moves[:plies]))
    return lines


def searches(game: str, agent: str, lines: list[str], program: Path = PROGRAM) -> list[Any]:
    return [ludolab("analyse", game, "--agent", agent, "--moves", line, "--seed", 1,
                    program=program) for line in lines]


def search_time(game: str, agent: str, lines: list[str]) -> Timing:
    return Timing(sum(report["seconds"] for report in searches(game, agent, lines)))


def ratios(work: str, ours: Timer, theirs: Timer, rounds: int) -> list[float]:
    """Returns how many times as fast ours is in each round."""
    found = []
    for _ in range(rounds):
        first, second = ours(), theirs()
        if not all(math.isclose(one, other, abs_tol=1e-3)
                   for one, other in zip(first.results, second.results, strict=True)):
            raise ValueError(f"{work}: the results differ: {first.results} and {second.results}")
        print(f"  {work}: {first.seconds:.4g} s against {second.seconds:.4g} s", file=sys.stderr)
        found.append(second.seconds / first.seconds)
    return found


def spread(values: list[float]) -> str:
    """The median, and the range in parentheses."""
    median = statistics.median(values)
    digits = 2 if median < 10 else 1 if median < 100 else 0
    return f"{median:.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"
