"""A UGI engine that plays the first legal move, and has the behaviour that its argument names.

A fault happens once in a working folder, so that a restarted engine plays on.
"""

import os
import signal
import subprocess
import sys
import time

BEHAVIOUR = sys.argv[1]


def send(text, end="\n", stream=sys.stdout):
    print(text, end=end, file=stream, flush=True)


def hang():
    time.sleep(600)


def flood(text, stream=sys.stdout):
    while True:
        send(text * 1000, "", stream)


def crash(_):
    send("out of cheese", stream=sys.stderr)
    os._exit(3)


FAULTS = {
    "crash": crash,
    "crash-once-with-scores": crash,
    "signal": lambda _: os.kill(os.getpid(), signal.SIGKILL),
    "hang": lambda _: hang(),
    "overrun": lambda move: (time.sleep(30), send(f"bestmove {move}")),
    "illegal": lambda _: send("bestmove z99"),
    "flood": lambda _: flood("info string thinking hard\n"),
    "flood-errors": lambda _: flood("oops\n", sys.stderr),
    "endless-line": lambda _: flood("x"),
    "half-line": lambda move: (send(f"bestmove {move}", ""), hang()),
    "close-output": lambda _: (os.close(1), hang()),
    "close-input": lambda move: (os.close(0), send(f"bestmove {move}"), hang()),
    "resign": lambda _: send("bestmove resign"),
}

INFO = {
    "lines": ["depth 3 multipv 1 score cp 400 nodes 7 pv f5",
              "depth 3 multipv 2 score cp -100 nodes 8 pv d3",
              "depth 4 multipv 1 score cp 900 lowerbound nodes 9", "string score cp 5"],
    "winning": ["score cp 1500"],
    "losing": ["score cp -1500"],
    "bounded": ["score cp -1500 upperbound"],
    "crushing": ["depth 7 score cp 3125"],
    "mated": ["depth 9 score mate -3"],
    "wavering": [f"depth {depth} score cp 0 pv {move}"
                 for depth, move in enumerate(["d3", "f5", "d3", "d3"], 1)],
    "crash-once-with-scores": ["score cp 0"],
    "level": ["score cp 0"],
}


def first_time():
    seen = os.path.exists("seen")
    open("seen", "a").close()
    return not seen


def record_pid(pid):
    with open("pids", "a") as pids:
        print(pid, file=pids)


def go(move):
    if BEHAVIOUR in FAULTS and first_time():
        FAULTS[BEHAVIOUR](move)
        return
    if BEHAVIOUR == "slow":
        time.sleep(0.03)
    if BEHAVIOUR == "late":
        time.sleep(1)
    for line in INFO.get(BEHAVIOUR, []):
        send(f"info {line}")
    send(f"bestmove {move}")


record_pid(os.getpid())
if BEHAVIOUR == "stubborn":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    record_pid(subprocess.Popen(["sleep", "600"]).pid)
if BEHAVIOUR == "slow-start" and not first_time():
    time.sleep(3)

for words in map(str.split, sys.stdin):
    if words[0] == "ugi":
        send("id name Mock\noption name Hash type spin default 1 min 1 max 64")
        send("option name Play Style type combo default Calm var Calm var Very Wild")
        if BEHAVIOUR == "lines":
            send("option name MultiPV type spin default 1 min 1 max 9")
        send("option name UGI_LegalMoves type check default false\nugiok")
    elif words[0] == "isready":
        send("readyok")
    elif words[0] == "go":
        go(words[words.index("searchmoves") + 1])
if BEHAVIOUR == "stubborn":
    hang()
