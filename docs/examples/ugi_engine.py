#!/usr/bin/env python3
"""A UGI engine that plays any of ludolab's games, at random.

It knows no rules: by offering the option UGI_LegalMoves, it asks the referee to list the legal
moves with each `go`. Put your own ideas in `choose`.

    ./run tournament halma --agent "ugi:cmd=python3 docs/examples/ugi_engine.py" --agent greedy
"""

import random
import sys


def choose(position: str, legal: list[str], seed: str) -> str:
    """The same seed and position give the same move, so that a run can be repeated."""
    return random.Random(f"{seed} {position}").choice(legal)


def say(*lines: str) -> None:
    # Without the flush, the referee would wait for ever.
    print(*lines, sep="\n", flush=True)


def main() -> None:
    options = {"Seed": "0"}
    position = "startpos"
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                say(
                    "id name Example",
                    "option name Seed type spin default 0 min 0 max 1000000",
                    "option name UGI_LegalMoves type check default false",
                    "ugiok",
                )
            case ["setoption", "name", name, "value", value]:
                options[name] = value
            case ["isready"]:
                say("readyok")
            case ["position", *words]:
                position = " ".join(words)
            case ["go", *words]:
                legal = words[words.index("searchmoves") + 1:]
                say(f"bestmove {choose(position, legal, options['Seed'])}")
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
