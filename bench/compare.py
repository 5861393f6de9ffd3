#!/usr/bin/env python3
"""Runs ludolab and a peer in turns on the same work, and prints how many times as fast ludolab is.

  edax PATH            Othello perft 11
  pikafish PATH        Xiangqi perft 5, and nodes a second, against Pikafish-HCE
  fairy PATH           Xiangqi perft 5, against Fairy-Stockfish
  zebra PATH FILE      the first ten endgames of an OBF file, in two fives, against scrzebra
  open-spiel PATH      random playouts and MCTS, against OpenSpiel's mcts_example
  rbg FOLDER           random playouts of ten rule files, against Regular Boardgames' compiled C++
  release-search TREE  time to the same depth in 14 games, against an earlier ludolab
  release-play TREE    random playouts and logging, against an earlier ludolab
  reference            random playouts, against the tests' plain rules; ./check builds those
  composed             the rule files of the built-in races, against those games
  package PATH         an installed ludolab, against the native build
  threads              two threads against one

PATH is a ready binary, and TREE a checkout that has been built. FOLDER has one binary for each
game, named as in RBG: rbg2cpp's simulation test, which takes a number of playouts.
"""

import argparse
import inspect
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import own_builds
import peers
from timing import Contests, build, ratios, spread

CONTESTS: dict[str, Callable[..., Contests]] = {
    "edax": peers.edax, "pikafish": peers.pikafish, "fairy": peers.fairy, "zebra": peers.zebra,
    "open-spiel": peers.open_spiel, "rbg": peers.rbg, "release-search": own_builds.release_search,
    "release-play": own_builds.release_play, "reference": own_builds.reference,
    "composed": own_builds.composed, "package": own_builds.package, "threads": own_builds.threads}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=CONTESTS)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    paths = len(inspect.signature(CONTESTS[args.peer]).parameters)
    if len(args.paths) != paths or args.rounds < 1:
        parser.error(f"{args.peer} takes {paths} paths, and at least one round")
    try:
        build()
        medians = []
        contests = CONTESTS[args.peer](*(path.resolve(strict=True) for path in args.paths))
        for work, ours, theirs in contests:
            found = ratios(work, ours, theirs, args.rounds)
            print(f"{work}: {spread(found)} times as fast, in {args.rounds} rounds", flush=True)
            medians.append(statistics.median(found))
        if len(medians) > 1:
            print(f"geometric mean: {statistics.geometric_mean(medians):.2f} times as fast")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")


if __name__ == "__main__":
    main()
