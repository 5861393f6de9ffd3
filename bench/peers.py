"""Contests against other people's programs."""

import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path

from timing import (Contests, Timing, find, ludolab, middle_games, output_of, perft, random_play,
                    search_time, searches)


def edax(peer: Path) -> Contests:
    def theirs() -> Timing:
        # Edax looks for data/eval.dat where it runs, and prints a row for each depth.
        table = output_of(peer, "-n", 1, text="perft 11\n", folder=peer.parent)
        nodes, minutes, seconds = find(r"^ *11, *(\d+),.* (\d+):([\d.]+),", table)
        return Timing(60 * int(minutes) + float(seconds), (int(nodes),))

    yield "othello perft 11", partial(perft, "othello", 11), theirs


def uci_perft(peer: Path, set_up: str = "") -> Timing:
    def count(depth: int) -> Timing:
        began = time.perf_counter()
        lines = output_of(peer, text=f"uci\n{set_up}position startpos\ngo perft {depth}\nquit\n")
        return Timing(time.perf_counter() - began, (int(find(r"searched: (\d+)", lines)[0]),))

    # The peer prints no time, so the time of a run that counts nothing is subtracted.
    whole = count(5)
    return Timing(whole.seconds - count(1).seconds, whole.results)


def fairy(peer: Path) -> Contests:
    yield ("xiangqi perft 5", partial(perft, "xiangqi", 5),
           partial(uci_perft, peer, "setoption name UCI_Variant value xiangqi\n"))


def uci_search(peer: Path, line: str, nodes: int) -> tuple[float, int]:
    """Returns the seconds and the nodes of the peer's last report."""
    with subprocess.Popen([peer], text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as process:
        print(f"position startpos moves {line}\ngo nodes {nodes}", file=process.stdin, flush=True)
        reports = takewhile(lambda text: not text.startswith("bestmove"), process.stdout or [])
        last = "".join([text for text in reports if " nodes " in text][-1:])
    searched, milliseconds = find(r" nodes (\d+).* time (\d+)", last)
    return int(milliseconds) / 1000, int(searched)


def pikafish(peer: Path) -> Contests:
    nodes = 500_000
    lines = middle_games("xiangqi", 8, "default:linear")

    def time_of_a_node(runs: list[tuple[float, int]]) -> Timing:
        return Timing(sum(seconds for seconds, _ in runs) / sum(count for _, count in runs))

    def ours(agent: str) -> Timing:
        reports = searches("xiangqi", f"{agent},nodes={nodes}", lines)
        return time_of_a_node([(report["seconds"], report["nodes"]) for report in reports])

    def theirs() -> Timing:
        return time_of_a_node([uci_search(peer, line, nodes) for line in lines])

    yield "xiangqi perft 5", partial(perft, "xiangqi", 5), partial(uci_perft, peer)
    for agent in ["alphabeta:weights=default:linear", "auto:weights=default:linear",
                  "auto:weights=default"]:
        yield f"xiangqi nodes a second of `{agent}`", partial(ours, agent), theirs


def zebra(peer: Path, problems: Path) -> Contests:
    """The OBF file begins with FFO 40. The solver was tuned on that and the next four."""
    def ours(script: Path) -> Timing:
        report = ludolab("solve", "othello", "--file", script)
        return Timing(report["seconds"], tuple(abs(one["score"]) for one in report["problems"]))

    def theirs(script: Path) -> Timing:
        results = script.with_suffix(".out")
        summary = output_of(peer, "-n", 1, "-b", 0, "-script", script, results, folder=peer.parent)
        discs = re.findall(r"(\d+) - +(\d+)", results.read_text())
        return Timing(float(find(r"Total time: *([\d.]+)", summary)[0]),
                      tuple(abs(int(black) - int(white)) for black, white in discs))

    positions = [line.split(";")[0] + "\n" for line in problems.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        for first in [0, 5]:
            script = Path(folder, str(first))
            script.write_text("".join(positions[first:first + 5]))
            yield (f"othello endgames FFO {40 + first}–{44 + first}", partial(ours, script),
                   partial(theirs, script))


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
    yield ("othello mcts", partial(search_time, "othello", "mcts:playouts=20000,c=1", [""]),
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
