"""An engine with the quirks of real ones: quirky_engine.py LUDOLAB PROTOCOL [QUIRK...].

ludolab chooses its moves. It appends what it takes its limits to be to the file `beliefs`.
"""

import os
import re
import subprocess
import sys
import time

LUDOLAB, PROTOCOL, *QUIRKS = sys.argv[1:]
START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
QUIET_LIMIT = next((int(quirk[9:]) for quirk in QUIRKS if quirk.startswith("draws-at-")), 1000)
FIRST_RANK = int("ranks-from-1" in QUIRKS)

GAME = "othello" if PROTOCOL in ("gtp", "nboard") else "xiangqi"
BRAIN = subprocess.Popen(
    [LUDOLAB, "engine", GAME, "--protocol", "ugi" if GAME == "xiangqi" else PROTOCOL, "--agent",
     "random" if "random" in QUIRKS else "alphabeta:depth=1,hash=1", "--seed", "1"],
    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(text):
    print(text, flush=True)


def believe(text):
    with open("beliefs", "a") as beliefs:
        print(text, file=beliefs)


def ask_brain(commands, last):
    print(commands, file=BRAIN.stdin, flush=True)
    lines = [BRAIN.stdout.readline().strip()]
    while not re.match(last, lines[-1]):
        lines.append(BRAIN.stdout.readline().strip())
    return lines


def shifted(move, ranks):
    return re.sub(r"\d+", lambda rank: str(int(rank[0]) + ranks), move)


class Board:
    """A Xiangqi position, with the engine's own count of quiet plies."""

    def __init__(self, fen=None):
        if fen and "short-fen" in QUIRKS and "-" in fen:
            os._exit(1)
        if fen and "no-fen" in QUIRKS or "letters" in QUIRKS and re.match(r"\S*[nb]", fen or ""):
            fen = None
        rows, self.side, quiet, _ = (fen or START).replace("- ", "").split()
        cells = re.sub(r"\d", lambda gap: "." * int(gap[0]), rows).replace("/", "")
        self.cells = list(cells.translate(str.maketrans("heHE", "nbNB")))
        self.quiet = 0 if "ignores-counter" in QUIRKS else int(quiet)

    def cells_of(self, move):
        move = shifted(move, -FIRST_RANK)
        return [9 * (9 - int(move[at + 1])) + ord(move[at]) - ord("a") for at in (0, 2)]

    def is_movers(self, move):
        return self.cells[self.cells_of(move)[0]].isupper() == (self.side == "w")

    def play(self, move):
        start, end = self.cells_of(move)
        self.quiet = self.quiet + 1 if self.cells[end] == "." else 0
        self.cells[start], self.cells[end] = ".", self.cells[start]
        self.side = "b" if self.side == "w" else "w"

    def is_drawn(self):
        attackers = set("".join(self.cells).lower()) & set("rcnp")
        one_each = self.cells.count("R") == self.cells.count("r") == 1
        return (self.quiet >= QUIET_LIMIT or "needs-attackers" in QUIRKS and not attackers
                or "draws-equal-chariots" in QUIRKS and one_each)

    def search(self):
        rows = "/".join("".join(self.cells[at:at + 9]) for at in range(0, 90, 9))
        fen = re.sub(r"\.+", lambda gap: str(len(gap[0])), rows)
        lines = ask_brain(f"position fen {fen} {self.side}\ngo depth 1", "bestmove")
        score = re.search(r"cp (\S+)", " ".join(lines))
        return shifted(lines[-1].split()[1], FIRST_RANK), score[1] if score else 0


def uci_go(board, words):
    believe(" ".join(words))
    depth = 1
    if "depth-cancels-time" in QUIRKS and "60" in words:
        time.sleep(2) if "unstoppable" in QUIRKS else sys.stdin.readline()
    if "time-cancels-depth" in QUIRKS and "depth" in words and "wtime" in words:
        depth = 8
    if "ignores-depth" in QUIRKS and "movetime" not in words:
        time.sleep(0.5)
        depth = 12
    if "milliseconds" in QUIRKS and words[1] == "time" and "movestogo" in words:
        time.sleep(int(words[2]) / 2000)
    if "fixed-time" in QUIRKS and "wtime" in words:
        time.sleep(0.4)
    if "crashes-once" in QUIRKS and not os.path.exists("crashed"):
        open("crashed", "w").close()
        os._exit(1)
    if "gets-stuck" in QUIRKS and board.quiet in (96, 97):
        return send("info depth 5")
    if "ignores-nodes" in QUIRKS and "nodes" in words:
        time.sleep(0.5)
        send("info nodes 5000000")
    if "slow" in QUIRKS and words[1:] not in (["depth", "1"], ["depth", "2"]):
        sys.stdin.readline()
    move, score = board.search()
    if not board.is_drawn():
        send(f"info depth {depth} score cp {score}\nbestmove {move}")
    elif "plays-on" in QUIRKS:
        believe("drawn")
        send(f"info depth 1 score cp 0\nbestmove {move}")
    elif "silent" not in QUIRKS:
        send("nobestmove" if PROTOCOL == "ucci" else "bestmove (none)")


def uci():
    board = Board()
    for line in sys.stdin:
        words = line.split()
        if words[0] == PROTOCOL:
            if PROTOCOL == "ucci" and "whole-seconds" not in QUIRKS:
                send("option usemillisec type check default true")
            send(f"{PROTOCOL}ok")
        elif words[0] == "isready":
            send("readyok")
        elif words[0] == "ucinewgame":
            believe("new game")
        elif words[0] == "position":
            position, _, moves = line.partition(" moves ")
            board = Board(position.partition(" fen ")[2].strip())
            for move in moves.split():
                board.play(move)
        elif words[0] == "go":
            uci_go(board, words)


def xboard():
    board, is_playing, clock, gain = Board(), False, 0.0, 0.0

    def claims():
        if board.is_drawn() and "silent" not in QUIRKS:
            send("1/2-1/2 {By my rules}")
        return board.is_drawn()

    def move():
        believe(f"clock {clock}")
        best, _ = board.search()
        if "loses-track" not in QUIRKS or is_playing:
            board.play(best)
        send(f"move {best}")
        return not claims()

    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "protover":
            send(f"feature ping=1 setboard={int('no-fen' not in QUIRKS)} done=1")
        elif word == "ping":
            send(f"pong {rest}")
        elif word in ("new", "setboard"):
            believe("new game")
            board = Board(rest)
        elif word == "force":
            is_playing = False
        elif word == "level":
            moves, minutes, seconds, increment = map(float, re.split("[ :]", rest))
            clock = 60 * minutes + seconds
            gain = clock if moves == 1 else increment
        elif word == "time" and is_playing:
            clock = int(rest) / 100
        elif word == "go" and ("plays-on" in QUIRKS or not board.is_drawn()):
            is_playing = move()
        elif word == "go":
            claims()
        elif re.match(r"[a-i]\d", word) and board.is_drawn() and "plays-on" not in QUIRKS:
            send(f"Illegal move (game over): {word}")
        elif re.match(r"[a-i]\d", word) and not board.is_movers(word):
            send(f"Illegal move: {word}")
        elif re.match(r"[a-i]\d", word):
            board.play(word)
            clock += 0 if is_playing else gain
            is_playing = not claims() and is_playing and move()


def gtp():
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "name":
            send("= Edax\n" if "edax" in QUIRKS else "= Quirky\n")
        elif word == "list_commands":
            send("= play\n" + ("" if "no-clock" in QUIRKS else "time_settings\ntime_left\n"))
        else:
            if word.startswith("time_") or word == "clear_board":
                believe(line.strip())
            send("\n".join(ask_brain(line.strip(), "$")))


def clock_in(game):
    """Replays the mover's clock from GGF, in which a dot in a clock marks days."""
    minutes, seconds, extra_minutes, extra = map(
        int, re.search(r"TI\[(\d+):(\d+)/(\d+):(\d+)\]", game).groups())
    spent = re.findall(r"[BW]\[..//([\d.]+)\]", game)
    return 60 * minutes + seconds + sum(
        60 * extra_minutes + extra - float(move) for move in spent[len(spent) % 2::2])


def nboard():
    depth, game = 0, ""
    for line in sys.stdin:
        if line.startswith("set depth"):
            depth = int(line.split()[2])
        elif line.startswith("set game"):
            game = line
        elif line.startswith("ping"):
            send(line.strip().replace("ping", "pong"))
        elif line.startswith("go"):
            if "no-clock" in QUIRKS and depth > 20:
                time.sleep(2)
            if "TI[" in game:
                believe(f"clock {clock_in(game):.2f}")
            move = ask_brain(game + "go", "===")[-1][4:6]
            if "solves" in QUIRKS:
                send(f"search {move} -6.00 0 100%\nsearch A1 -8.00 0 4\n=== {move}/-6.00/0.00")
            else:
                send(f"=== {move}//0.00")


ask_brain(*{"gtp": ("name", "$"), "nboard": ("ping 0", "pong")}.get(PROTOCOL, ("isready", "ready")))
{"uci": uci, "ucci": uci, "xboard": xboard, "gtp": gtp, "nboard": nboard}[PROTOCOL]()
