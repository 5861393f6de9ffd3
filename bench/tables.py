"""Measures the tables of docs/performance.md, and writes each as Markdown."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from timing import PROGRAM, ROOT, ludolab, output_of, spread

Ratios = dict[str, list[float]]  # by the work, for each round


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def compact(rate: float) -> str:
    for size, prefix in [(1e9, "G"), (1e6, "M"), (1e3, "k")]:
        if rate >= 0.9995 * size:
            return f"{rate / size:.3g}{prefix}"
    return f"{rate:.3g}"


def mean_of(ratios: Iterable[list[float]]) -> str:
    return f"{statistics.geometric_mean(statistics.median(rounds) for rounds in ratios):.2f}"


def machine() -> str:
    processor = ludolab("bench", "tab", "--seconds", 0)["processor"]
    compiler = output_of("c++", "--version").splitlines()[0]
    return (f"These are from {output_of(PROGRAM, '--version').strip()}, built by {compiler}, "
            f"on {os.cpu_count()} cores of {processor}.")


def comparisons(by_peer: dict[str, Ratios]) -> str:
    return table(["work", "against", "times as fast"],
                 [(work, peer, spread(rounds)) for peer, ratios in by_peer.items()
                  for work, rounds in ratios.items()])


def ratio_table(ratios: Ratios, *totals: Sequence[str]) -> str:
    return table(["work", "times as fast"],
                 [*((work, spread(rounds)) for work, rounds in ratios.items()), *totals])


def search(ratios: Ratios) -> str:
    others = [rounds for work, rounds in ratios.items() if not work.startswith("othello")]
    return ratio_table(ratios, ("geometric mean, without Othello", mean_of(others)))


def with_mean(ratios: Ratios) -> str:
    return ratio_table(ratios, ("geometric mean", mean_of(ratios.values())))


def summary(ratios: Ratios) -> str:
    """A row for each kind of work, over all the games."""
    medians: dict[str, list[float]] = {}
    for work, rounds in ratios.items():
        medians.setdefault(work.split()[-1], []).append(statistics.median(rounds))
    return table(["work", "times as fast, over the games"],
                 [(kind, spread(values)) for kind, values in medians.items()])


def games() -> str:
    rates = ["perft_per_second", "playouts_per_second", "moves_per_second", "nodes_per_second"]
    return table(["game", "perft nodes", "random games", "their plies", "search nodes"],
                 [(f"`{row['game']}`", *(compact(row[rate]) for rate in rates))
                  for row in ludolab("bench", "--seconds", 1.5)["games"]])


def printed_by(script: str, runs: Iterable[Sequence[object]]) -> str:
    environment = os.environ | {"PYTHONPATH": str(ROOT / "build/python")}
    outputs = [subprocess.check_output([sys.executable, str(ROOT / "bench" / script),
                                        *map(str, words)], env=environment, text=True)
               for words in runs]
    return "```\n" + "".join(outputs) + "```"


def python(benchmark_game: Path | None = None) -> str:
    peer = ["--open-spiel", benchmark_game] if benchmark_game else []
    return printed_by("python_speed.py", [["othello", *peer], ["connect-four"], ["xiangqi"]])


def rank_0() -> str:
    return printed_by("intake.py", [["othello", 300_000], ["xiangqi", 30_000]])


def cost_of(words: Sequence[object], folder: str) -> tuple[str, str, str]:
    """Runs a command, and returns its time, its processor time and its peak memory."""
    began = time.perf_counter()
    with subprocess.Popen([str(word) for word in words], cwd=folder, stdout=subprocess.DEVNULL,
                          env=os.environ | {"CCACHE_DISABLE": "1"}) as process:
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise ValueError(f"{shlex.join(map(str, words))} failed")
    return (f"{time.perf_counter() - began:.3g} s", f"{usage.ru_utime + usage.ru_stime:.3g} s",
            f"{usage.ru_maxrss / 1024:,.0f} MB")


def costs() -> str:
    """Each `report` and `tune` reads the games of the command before it."""
    fit = "tune othello --method logistic --test-games 0 --db {0}.db --out {0}.toml"
    greedy = ("selfplay othello --agent greedy:weights=untuned --explore 0.05 --games {0} "
              "--db {0}.db")
    commands = [
        "selfplay othello --agent random --games 100000",
        "selfplay othello --agent random --games 1000000",
        "tournament othello --agent greedy random --games 100000",
        "report --out report.html",
        greedy.format(20000), fit.format(20000), greedy.format(200000), fit.format(200000),
        "analyse xiangqi --agent alphabeta:hash=16,time=10s",
        "analyse xiangqi --agent mcts:hash=16,time=10s,threads=2",
    ]
    with tempfile.TemporaryDirectory() as folder:
        rows = [(f"`{command}`", *cost_of([PROGRAM, *command.split(), "--seed", 1], folder))
                for command in commands]
        output_of("cmake", "--preset", "native", "-B", Path(folder, "build"), folder=ROOT)
        rows.append(("a clean build of the program, without ccache",
                     *cost_of(["ninja", "-C", "build", "-j", os.cpu_count(), "ludolab"], folder)))
    return table(["command", "time", "processor time", "peak memory"], rows)
