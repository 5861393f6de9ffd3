"""Contests of ludolab against itself: an earlier release, another build, or fewer threads."""

from functools import partial
from pathlib import Path

from timing import (PROGRAM, ROOT, Contests, Timing, bench, ludolab, middle_games, output_of,
                    random_play, search_time, searches, self_play)

# The games that are written in C++, each with a depth that takes the first release about a second.
DEPTHS = {"othello": 12, "tab": 7, "halma": 4, "super-halma": 5, "chinese-checkers": 5,
          "super-chinese-checkers": 5, "salto-lungo": 4, "baraonda": 4, "salta": 11, "chelma": 6,
          "xiangqi": 7, "entropy": 4, "carcassonne-finale": 9, "high-voltage": 3}


def release_search(checkout: Path) -> Contests:
    """Both builds must find the same scores, with the weights of the earlier one."""
    def time_to_depth(game: str, agent: str, lines: list[str], program: Path) -> Timing:
        reports = searches(game, agent, lines, program)
        return Timing(sum(report["seconds"] for report in reports),
                      tuple(report["score"] for report in reports))

    release = checkout / "build/ludolab"
    for game, depth in DEPTHS.items():
        weights = checkout / f"weights/{game}.toml"
        lines = middle_games(game, 4, weights, release)
        timer = partial(time_to_depth, game, f"expectimax:depth={depth},weights={weights}", lines)
        yield f"{game} to depth {depth}", partial(timer, PROGRAM), partial(timer, release)


def release_play(checkout: Path) -> Contests:
    def logging(program: Path) -> Timing:
        return Timing(self_play("othello", "--agent", "random", "--games", 200_000, "--threads", 2,
                                program=program)["seconds"])

    release = checkout / "build/ludolab"
    for game in ["super-chinese-checkers", "salto-lungo"]:
        yield f"{game} playouts", partial(random_play, game), partial(random_play, game, release)
    yield ("random othello games, logged on two threads", partial(logging, PROGRAM),
           partial(logging, release))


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
    for game in DEPTHS:
        for work, rate in [("perft", "perft_per_second"), ("playouts", "moves_per_second"),
                           ("search", "nodes_per_second")]:
            yield (f"{game} {work}", partial(bench, game, rate, 0.3, installed),
                   partial(bench, game, rate, 0.3))


def selective_search(game: str) -> str:
    """Returns the spec of `auto` without its limit, since `auto` takes no depth."""
    spec = ludolab("analyse", game, "--agent", "auto:nodes=1")["agent"]
    search, options = spec.split(":", 1)
    return f"{search}:" + ",".join(option for option in options.split(",")
                                   if not option.startswith(("nodes=", "threads=")))


def threads() -> Contests:
    def games(count: int) -> Timing:
        report = self_play("othello", "--agent", "alphabeta:depth=5", "--games", 500, "--threads",
                           count)
        return Timing(report["seconds"], (report["distinct_games"],))

    # A selective search's tree changes with the timing of the threads, so it needs more positions.
    for work, game, agent, count in [
        ("alpha-beta to depth 12", "othello", "alphabeta:depth=12", 4),
        ("alpha-beta to depth 7", "xiangqi", "alphabeta:depth=7", 8),
        ("`auto` to depth 14", "xiangqi", selective_search("xiangqi") + ",depth=14", 24),
        ("max-n to depth 5", "super-halma", "alphabeta:depth=5", 4),
        ("MCTS, 400,000 playouts", "othello", "mcts:playouts=400000", 4),
        ("MCTS, 400,000 evaluations", "xiangqi", "mcts:playouts=400000", 4),
    ]:
        lines = middle_games(game, count, "default:linear")
        yield (f"{game} {work}", partial(search_time, game, f"{agent},threads=2", lines),
               partial(search_time, game, agent, lines))
    yield "othello self-play with its logging", partial(games, 2), partial(games, 1)
