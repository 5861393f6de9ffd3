#!/usr/bin/env python3
"""Measures every table of docs/performance.md on this machine, and rewrites them.

A peer that is not given is left out of the page, so that no figure of another machine or commit
stays in it. compare.py says what each path is. Run ./check first, and nothing else meanwhile.
Finished tables are kept in build-bench, so an interrupted run goes on until the program changes.
"""

import argparse
import hashlib
import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tables
from compare import CONTESTS
from timing import PROGRAM, ROOT, build, ratios

PAGE = ROOT / "docs/performance.md"
PEERS = {"edax": "Edax", "pikafish": "Pikafish-HCE", "fairy": "Fairy-Stockfish", "zebra": "Zebra",
         "open-spiel": "OpenSpiel"}


class Measurements:
    """Makes each measurement once for a build of the program."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.build = hashlib.sha256(PROGRAM.read_bytes() + tables.machine().encode()).hexdigest()

    def once(self, name: str, measure: Callable[..., Any], *arguments: object) -> Any:
        key = hashlib.sha256(repr((self.build, self.rounds, arguments)).encode()).hexdigest()
        path = ROOT / f"build-bench/{name}-{key[:16]}.json"
        if not path.exists():
            print(f"Measuring {name}", file=sys.stderr)
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(measure(*arguments)))
        return json.loads(path.read_text())

    def contest(self, name: str, *paths: Path) -> tables.Ratios:
        def measure(*given: Path) -> tables.Ratios:
            return {work: ratios(work, ours, theirs, self.rounds)
                    for work, ours, theirs in CONTESTS[name](*given)}

        found: tables.Ratios = self.once(name, measure, *paths)
        return found


def measure_all(paths: dict[str, list[Path]], measurements: Measurements) -> dict[str, str]:
    """Returns each table by its name in the page."""
    def if_given(flag: str, contest: str, layout: Callable[[tables.Ratios], str]) -> str:
        if flag not in paths:
            return f"This was not measured, since it needs `--{flag}`."
        return layout(measurements.contest(contest, *paths[flag]))

    by_peer = {name: measurements.contest(flag, *paths[flag])
               for flag, name in PEERS.items() if flag in paths}
    if "release" in paths:
        by_peer["the first release"] = measurements.contest("release-play", *paths["release"])
    by_peer["the plain reference"] = measurements.contest("reference")
    return {
        "machine": tables.machine(),
        "comparisons": tables.comparisons(by_peer),
        "search": if_given("release", "release-search", tables.search),
        "threads": tables.ratio_table(measurements.contest("threads")),
        "games": measurements.once("games", tables.games),
        "rbg": if_given("rbg", "rbg", tables.with_mean),
        "python": measurements.once("python", tables.python,
                                    *paths.get("open-spiel-benchmark", [])),
        "composed": tables.summary(measurements.contest("composed")),
        "package": if_given("package", "package", tables.summary),
        "rank-0": measurements.once("rank-0", tables.rank_0),
        "costs": measurements.once("costs", tables.costs),
    }


def with_table(page: str, name: str, text: str) -> str:
    before, begin, rest = page.partition(f"<!-- {name} -->")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise ValueError(f"{PAGE} has no place for a table that begins with <!-- {name} -->")
    return f"{before}{begin}\n\n{text}\n\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add_path = partial(parser.add_argument, type=Path, nargs=1)
    for flag in ["edax", "pikafish", "fairy", "open-spiel", "package"]:
        add_path(f"--{flag}", metavar="PATH")
    add_path("--zebra", nargs=2, metavar=("PATH", "FILE"))
    add_path("--open-spiel-benchmark", metavar="PATH", help="OpenSpiel's benchmark_game")
    add_path("--rbg", metavar="FOLDER")
    add_path("--release", metavar="TREE", help="the first release, built")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = vars(parser.parse_args())
    if (rounds := arguments.pop("rounds")) < 1:
        parser.error("it needs at least one round")
    try:
        paths = {flag.replace("_", "-"): [path.resolve(strict=True) for path in given]
                 for flag, given in arguments.items() if given}
        build()
        measured = measure_all(paths, Measurements(rounds))
        page = PAGE.read_text()
        for name, text in measured.items():
            page = with_table(page, name, text)
        PAGE.write_text(page)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"remake.py: {error}")


if __name__ == "__main__":
    main()
