"""The program's workflows as functions.

Each keyword argument is one of the command's flags, as `command` explains, and
`ludolab COMMAND --help` lists them.
"""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Any

from ._core import State
from .agents import AgentLike
from .commands import Agents, command, run
from .games import GameLike
from .result import Result


def tournament(game: GameLike, agents: Agents, **flags: Any) -> Result:
    """Plays agents against each other, logs the games, and rates the agents. A dict names them.

    The flags, such as `games`, `seed`, `db`, `tc` and `sprt`, are in `ludolab tournament --help`.
    """
    return command("tournament", game, agent=agents, **flags)


def selfplay(game: GameLike, agent: AgentLike = "auto", **flags: Any) -> Result:
    """Logs games of an agent against itself. `ludolab selfplay --help` lists the flags."""
    return command("selfplay", game, agent=agent, **flags)


def resume(agents: Agents | AgentLike = (), **flags: Any) -> Result:
    """Completes or extends a logged run. `agents` must have the Python agents that played in it."""
    if isinstance(agents, str | os.PathLike):
        raise TypeError(f"resume takes the Python agents first; name the log as db={agents!r}")
    return command("resume", agent=agents, **flags)


def tune(game: GameLike, **flags: Any) -> Result:
    """Fits weights to logged games, or tunes by SPSA. `ludolab tune --help` lists the flags."""
    return command("tune", game, **flags)


def train(game: GameLike, **flags: Any) -> Result:
    """Learns weights or a network by self-play. `ludolab train --help` lists the flags."""
    return command("train", game, **flags)


def report(**flags: Any) -> Result:
    """Writes a run's HTML report. `ludolab report --help` lists the flags."""
    return command("report", **flags)


def solve(subject: State | GameLike, **flags: Any) -> Result:
    """Proves an exact score or a forced win, in a state or in a game's `position`."""
    return _command_at("solve", subject, flags)


def analyse(subject: State | GameLike, agent: AgentLike | None = None, **flags: Any) -> Result:
    """Searches a state, or a game's `position`, for its best moves."""
    return _command_at("analyse", subject, {"agent": agent, **flags})


def serve(game: GameLike, agent: AgentLike, protocol: str = "ugi", *,
          seed: int | None = None) -> None:
    """Plays as an engine on the standard input and output. What the agent prints goes to stderr."""
    output = sys.stdout.buffer

    def send(line: bytes) -> None:
        output.write(line)
        output.flush()

    with contextlib.redirect_stdout(sys.stderr):
        run(send, "engine", game, agent=agent, protocol=protocol, seed=seed)


def _command_at(name: str, subject: State | GameLike, flags: dict[str, Any]) -> Result:
    if not isinstance(subject, State):
        return command(name, subject, **flags)
    if "position" in flags or "moves" in flags:
        raise TypeError(f"{name} takes a state, or a game with a position and moves, but not both")
    return command(name, subject.game, position=subject.start_position or None,
                   moves=subject.moves or None, **flags)
