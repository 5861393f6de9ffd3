#!/usr/bin/env python3
"""Runs ludolab and a peer in turns on the same work, and prints how many times as fast ludolab is.

  edax PATH          Othello perft 11
  fairy PATH         Xiangqi perft 5, against Fairy-Stockfish
  zebra PATH FILE    the first five endgames of an OBF file, against scrzebra
  open-spiel PATH    random playouts and MCTS, against OpenSpiel's mcts_example
  rbg FOLDER         random playouts of ten rule files, against Regular Boardgames' compiled C++
  reference          random playouts, against the tests' plain rules; ./check builds those
  composed           the rule files of the built-in races, against those games
  package PATH       an installed ludolab, against the native build
  threads            two threads against one

PATH is a ready binary. FOLDER has one for each game, named as in RBG: rbg2cpp's simulation test,
which takes a number of playouts. All but `threads` run on one thread.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Timing:
    seconds: float  # for all the work, or for one unit of it
    result: object = None  # both programs must agree on this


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


def ludolab(*words: object, program: Path = ROOT / "build/ludolab") -> Any:
    return json.loads(output_of(program, *words, "--json"))


def perft(game: str, depth: int, threads: int = 1) -> Timing:
    report = ludolab("perft", game, depth, "--threads", threads)
    return Timing(report["seconds"], report["nodes"])


def bench(game: object, rate: str, seconds: float) -> Timing:
    return Timing(1 / ludolab("bench", game, "--seconds", seconds)["games"][0][rate])


def random_play(game: str) -> Timing:
    return bench(game, "moves_per_second", 1.5)


def search(game: str, agent: str, moves: str = "") -> Timing:
    return Timing(ludolab("analyse", game, "--agent", agent, "--moves", moves)["seconds"])


def edax(peer: Path) -> Contests:
    def theirs() -> Timing:
        # Edax looks for data/eval.dat where it runs, and prints a row for each depth.
        table = output_of(peer, "-n", 1, text="perft 11\n", folder=peer.parent)
        nodes, minutes, seconds = find(r"^ *11, *(\d+),.* (\d+):([\d.]+),", table)
        return Timing(60 * int(minutes) + float(seconds), int(nodes))

    yield "othello perft 11", partial(perft, "othello", 11), theirs


def fairy(peer: Path) -> Contests:
    def count(depth: int) -> Timing:
        began = time.perf_counter()
        lines = output_of(peer, text="uci\nsetoption name UCI_Variant value xiangqi\n"
                          f"position startpos\ngo perft {depth}\nquit\n")
        return Timing(time.perf_counter() - began, int(find(r"searched: (\d+)", lines)[0]))

    def theirs() -> Timing:
        # The peer prints no time, so the time of a run that counts nothing is subtracted.
        whole = count(5)
        return Timing(whole.seconds - count(1).seconds, whole.result)

    yield "xiangqi perft 5", partial(perft, "xiangqi", 5), theirs


def zebra(peer: Path, problems: Path) -> Contests:
    with tempfile.TemporaryDirectory() as folder:
        script, results = Path(folder, "in"), Path(folder, "out")
        lines = problems.read_text().splitlines()[:5]
        script.write_text("".join(line.split(";")[0] + "\n" for line in lines))

        def ours() -> Timing:
            report = ludolab("solve", "othello", "--file", script)
            return Timing(report["seconds"], [abs(one["score"]) for one in report["problems"]])

        def theirs() -> Timing:
            summary = output_of(peer, "-n", 1, "-b", 0, "-script", script, results,
                                folder=peer.parent)
            discs = re.findall(r"(\d+) - +(\d+)", results.read_text())
            return Timing(float(find(r"Total time: *([\d.]+)", summary)[0]),
                          [abs(int(black) - int(white)) for black, white in discs])

        yield "othello endgames", ours, theirs


def open_spiel(peer: Path) -> Contests:
    def reports(game: str, marker: str, *flags: str) -> Iterator[str]:
        with subprocess.Popen([peer, f"--game={game}", "--quiet", *flags], text=True,
                              stderr=subprocess.PIPE) as process:
            try:
                yield from (line for line in process.stderr or [] if marker in line)
            finally:
                process.kill()

    def first_search(game: str, simulations: int, rollouts: int) -> float:
        report = next(reports(game, "Finished", "--verbose", f"--max_simulations={simulations}",
                              f"--rollout_count={rollouts}"), "")
        return float(find(r"in ([\d.]+) secs", report)[0])

    def moves_in_a_game(game: str) -> float:
        if game == "chinese_checkers":
            return 1000  # its limit of whole turns, which random play always reaches
        games = reports(game, "Game actions:", "--player1=random", "--num_games=300")
        return statistics.mean(len(line.split("actions:")[1].split()) for line in games)

    # OpenSpiel's benchmark_game also fills a tensor at each move. The playouts of its MCTS do only
    # the work that ours do, so we time two simulations with many playouts each.
    def playouts(game: str, rollouts: int, length: float) -> Timing:
        return Timing(first_search(game, 2, rollouts) / (2 * rollouts * length))

    for game, name, rollouts in [("othello", "othello", 1000), ("xiangqi", "xiangqi", 100),
                                 ("chinese-checkers:limit=500", "chinese_checkers", 300)]:
        yield (f"{game} playouts", partial(random_play, game),
               partial(playouts, name, rollouts, moves_in_a_game(name)))
    # OpenSpiel's results run from -1 to 1, so its exploration constant of 2 is our 1.
    yield ("othello mcts", partial(search, "othello", "mcts:playouts=20000,c=1"),
           lambda: Timing(first_search("othello", 20000, 1)))


def rbg(folder: Path) -> Contests:
    # Each "state" of RBG follows a whole turn, as each of our moves does.
    def theirs(name: str, playouts: int) -> Timing:
        report = output_of(folder / name, playouts)
        return Timing(1 / float(find(r"states: \d+ \(([\d.]+) states/sec", report)[0]))

    # It times in milliseconds, so each run has enough playouts to last a second or so.
    for game, name, playouts in [
        ("connect-four", "connect4", 2_000_000), ("gomoku", "gomoku_freeStyle", 400_000),
        ("yavalath", "yavalath", 2_000_000), ("hex", "hex", 80_000),
        ("reversi", "reversi", 25_000), ("reversi:size=6", "reversi_6x6", 80_000),
        ("breakthrough", "breakthrough", 60_000), ("amazons", "amazons", 5_000),
        ("english-draughts", "englishDraughts", 100_000), ("morris", "theMillGame", 60_000),
    ]:
        yield f"{game} playouts", partial(random_play, game), partial(theirs, name, playouts)


def reference() -> Contests:
    def theirs(game: str) -> Timing:
        return Timing(1 / float(output_of(ROOT / "build/reference_play", game, 0.5)))

    for game in ["halma", "super-halma", "salta", "chelma", "tab"]:
        yield f"{game} playouts", partial(random_play, game), partial(theirs, game)


def composed() -> Contests:
    for game in ["halma", "super-halma", "chinese-checkers", "super-chinese-checkers",
                 "salto-lungo", "baraonda", "salta", "chelma"]:
        rule_file = ROOT / f"experiments/rules/{game}.toml"
        for work, rate in [("perft", "perft_per_second"), ("playouts", "moves_per_second")]:
            yield (f"{game} {work}", partial(bench, rule_file, rate, 0.6),
                   partial(bench, game, rate, 0.6))


def package(installed: Path) -> Contests:
    def timer(game: str, rate: str, **program: Path) -> Timing:
        return Timing(1 / ludolab("bench", game, "--seconds", 0.3, **program)["games"][0][rate])

    for game in ludolab("games")["games"]:
        for work, rate in [("perft", "perft_per_second"), ("playouts", "moves_per_second"),
                           ("search", "nodes_per_second")]:
            yield (f"{game['name']} {work}", partial(timer, game["name"], rate, program=installed),
                   partial(timer, game["name"], rate))


def threads() -> Contests:
    def self_play(count: int) -> Timing:
        with tempfile.TemporaryDirectory() as folder:
            report = ludolab("selfplay", "othello", "--agent", "alphabeta:depth=4", "--games", 500,
                             "--seed", 1, "--threads", count, "--db", Path(folder, "log.db"))
        return Timing(report["seconds"], report["distinct_games"])

    for game, agent, moves in [
        ("othello", "alphabeta:depth=13", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7"),
        ("xiangqi", "alphabeta:depth=7", "h2e2 h9g7 h0g2 i9h9"),
        ("othello", "mcts:playouts=400000", ""),
    ]:
        yield (f"{game} {agent}", partial(search, game, f"{agent},threads=2", moves),
               partial(search, game, agent, moves))
    yield "othello self-play", partial(self_play, 2), partial(self_play, 1)


def compare(work: str, ours: Timer, theirs: Timer, rounds: int) -> float:
    ratios = []
    for _ in range(rounds):
        first, second = ours(), theirs()
        if first.result != second.result:
            raise ValueError(f"{work}: the results differ: {first.result} and {second.result}")
        print(f"  {work}: {first.seconds:.4g} s against {second.seconds:.4g} s", file=sys.stderr)
        ratios.append(second.seconds / first.seconds)
    print(f"{work}: median {statistics.median(ratios):.2f} times as fast "
          f"({min(ratios):.2f} to {max(ratios):.2f} in {rounds} rounds)", flush=True)
    return statistics.median(ratios)


def main() -> None:
    peers: dict[str, tuple[Callable[..., Contests], int]] = {
        "edax": (edax, 1), "fairy": (fairy, 1), "zebra": (zebra, 2),
        "open-spiel": (open_spiel, 1), "rbg": (rbg, 1), "reference": (reference, 0),
        "composed": (composed, 0), "package": (package, 1), "threads": (threads, 0)}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    contests, paths = peers[args.peer]
    if len(args.paths) != paths or args.rounds < 1:
        parser.error(f"{args.peer} takes {paths} paths, and at least one round")
    try:
        subprocess.run([ROOT / "run", "--version"], stdout=sys.stderr, check=True)
        medians = [compare(*contest, args.rounds)
                   for contest in contests(*(path.resolve(strict=True) for path in args.paths))]
        if len(medians) > 1:
            print(f"geometric mean: {statistics.geometric_mean(medians):.2f} times as fast")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")


if __name__ == "__main__":
    main()
