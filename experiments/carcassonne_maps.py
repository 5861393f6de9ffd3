#!/usr/bin/env python3
"""Studies rulings of the Carcassonne finale on many maps, and pools the maps.

Each map's mean is one observation, so the 95% intervals also cover the differences between maps.
The games go into ludolab.db, and the same command resumes after a stop.
"""

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

RUN = Path(__file__).resolve().parent.parent / "run"
MAPS = 20
SEARCH = "expectimax:hash=1,weights=default:linear"
STUDENTS_T = 2.093  # the 97.5% quantile of Student's t with 19 degrees of freedom
RULINGS = ["first=0", "limit=300", "alone=true", "start=any", "plebs=players", "roads=ends",
           "tie=defender", "first=1", "meeples=4", "meeples=5,first=1", "meeples=4,first=1",
           "meeples=4,first=1,plebs=players"]

Variant = dict[str, Any]
FIGURES: dict[str, Callable[[Variant], Any]] = {
    "ends by itself, %": lambda variant: 100 - 100 * variant["endings"].get("move limit", 0),
    "plies": lambda variant: variant["length"],
    "seat 0 scores, %": lambda variant: 100 * variant["seat_scores"][0],
    "draws, %": lambda variant: 100 * variant["draw_rate"],
    "the rival scores, %": lambda variant: 100 * variant["skill"]["score"],
}


def study(ruling: str, seed: int) -> Variant:
    # Each map has a seed of its own: one seed would scatter the plebs alike on all of them.
    command = (f"study carcassonne-finale:map={seed},{ruling} --agent {SEARCH},depth=2 "
               f"--rival {SEARCH},depth=4 --games 50 --rival-games 10 --seed {seed}")
    done = subprocess.run([str(RUN), *command.split(), "--json"], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    variant: Variant = json.loads(done.stdout)["variants"][0]
    return variant


def pooled(values: list[float]) -> str:
    error = STUDENTS_T * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.0f} ±{error:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulings", nargs="*", default=RULINGS, help="options of the game")
    rulings = parser.parse_args().rulings
    print("| ruling |", " | ".join(FIGURES), "|")
    for ruling in rulings:
        variants = [study(ruling, seed) for seed in range(1, MAPS + 1)]
        cells = [pooled([figure(variant) for variant in variants]) for figure in FIGURES.values()]
        print(f"| `{ruling}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
