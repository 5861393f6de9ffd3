"""Relays UGI or UCI to an engine, and spoils its perft as a faulty move generator would.

Usage: faulty_perft.py FAULT "MOVES" ENGINE...
The fault shows in the position after MOVES, and changes the counts of the positions before it.
"""

import subprocess
import sys

FAULT, PATH = sys.argv[1], sys.argv[2].split()
engine = subprocess.Popen(sys.argv[3:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(command, end):
    print(command, file=engine.stdin, flush=True)
    lines = []
    while end and not (lines and lines[-1].startswith(end)):
        lines.append(engine.stdout.readline().strip())
    return lines


def divide(depth, moves):
    lines = ask(f"go perft {depth}", "Nodes")[:-1]
    counts = [[move, int(count)] for move, count in (line.split(": ") for line in lines if line)]
    if moves == PATH and FAULT != "unmake":
        return {"missing": counts[1:], "extra": counts + [["z9", 1]], "twice": counts + counts[:1],
                "pseudo-legal": counts + [["z9", 0]]}[FAULT]
    if moves == PATH[:len(moves)] and len(moves) < len(PATH) < len(moves) + depth:
        for count in counts:
            count[1] += count[0] == PATH[len(moves)] and FAULT != "pseudo-legal"
    return counts


played = []
for words in map(str.split, sys.stdin):
    if words[0] == "position":
        played = words[words.index("moves") + 1:] if "moves" in words else []
    if words[0] == "divide":
        answer = [f"{move} = {count:,}" for move, count in divide(int(words[1]), played)]
        answer.append("Time: 3")
    elif "perft" in words:
        answer = ["bestmove none"] if words[0] == "go" else ["unknown command"]
    else:
        ends = {"ugi": "ugiok", "isready": "readyok"}
        answer = ask(" ".join(words), ends.get(words[0]))
    print(*answer, sep="\n", flush=True)
