#!/usr/bin/env python3
"""Measures how many games a second rank 0 can take in from other ranks.

Two ranks play random games over TCP on loopback. A small machine cannot play fast enough to keep
rank 0 busy, so this reads the processor time of the two threads that would limit a large cluster:
the coordinator, which assigns and receives games, and the consumer, which logs them.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def note_thread_seconds(program: Path, seconds: dict[str, float]) -> None:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has ended meanwhile
            if (process / "cmdline").read_bytes().startswith(bytes(program)):
                for thread in process.glob("task/*"):
                    name = (thread / "comm").read_text().strip()
                    seconds[name] = int((thread / "schedstat").read_text().split()[0]) / 1e9


def measure(game: str, games: int, folder: Path) -> str:
    folder.chmod(0o777)
    program = Path(shutil.copy(ROOT / "build/ludolab", folder))
    command = [str(ROOT / "tests/cluster/sealed.sh"),
               *"mpirun -n 2 --oversubscribe --bind-to none --mca btl self,tcp".split(),
               *"--mca btl_tcp_if_include lo --mca oob_tcp_if_include lo".split(), str(program),
               *f"selfplay {game} --agent random --games {games} --threads 1 --json".split()]
    seconds: dict[str, float] = {}
    with open(folder / "out", "w") as out, open(folder / "err", "w") as err:
        job = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out,
                               stderr=err)
        while job.poll() is None:
            note_thread_seconds(program, seconds)
            time.sleep(0.05)
    remarks = (folder / "err").read_text()
    sent = re.search(r"other rank played (\d+)", remarks)
    if not sent:
        raise SystemExit(f"intake.py: the job failed: {remarks}")
    whole = json.loads((folder / "out").read_text())["seconds"]
    return (f"{game}: games a second: {games / whole:,.0f} in all; "
            f"the coordinator could take {int(sent[1]) / seconds['coordinator']:,.0f}, "
            f"and the log {games / seconds['consumer']:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    args = parser.parse_args()
    subprocess.run([ROOT / "run", "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        print(measure(args.game, args.games, Path(folder)))


if __name__ == "__main__":
    main()
