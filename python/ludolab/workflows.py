"""The program's commands as functions. Each keyword argument is one of the command's flags."""

import collections
import contextlib
import json
import os
import sys
import warnings
from collections.abc import Iterable
from typing import Any

from . import _core
from ._core import Game, State
from .agents import AgentLike, Entrant
from .games import GameLike
from .result import Result

_WARNING = "ludolab: warning: "
_SEPARATORS = {"sprt": ",", "moves": " "}  # the flags that take a list as one value


def command(name: str, *arguments: Game | str | os.PathLike[str],
            agents: Iterable[AgentLike] = (), progress: bool = True, **flags: Any) -> Result:
    """Runs any command, as in `command("perft", "othello", "5")`, and returns its JSON output.

    `max_plies=100` stands for `--max-plies 100`, True for a flag without a value, and a list for a
    repeated flag. Progress goes to stderr, and warnings go to the `warnings` module.
    """
    specs, entrants = _enter(agents)
    if name == "resume":
        specs = []  # the log has them
    elif entrants and name in ("tournament", "selfplay") and flags.get("threads") is None:
        flags["threads"] = 1  # an Agent may remember its game, and Python runs one at a time
    words = [*name.split(), *map(_word, arguments), *_flag_words({"agent": specs, **flags})]
    output: list[bytes] = []
    _core.run_command([*words, "--json"], entrants, output.append,
                      lambda line: _show_diagnostic(line, progress))
    result: Result = json.loads(b"".join(output), object_hook=lambda keys: Result(**keys))
    return result


def tournament(game: GameLike, agents: Iterable[AgentLike], **flags: Any) -> Result:
    """Plays agents against each other, logs the games, and rates the agents."""
    return command("tournament", game, agents=agents, **flags)


def selfplay(game: GameLike, agent: AgentLike = "auto", **flags: Any) -> Result:
    """Logs games of an agent against itself."""
    return command("selfplay", game, agents=[agent], **flags)


def resume(agents: Iterable[AgentLike] = (), **flags: Any) -> Result:
    """Completes or extends a logged run. `agents` must have the Python agents that played in it."""
    return command("resume", agents=agents, **flags)


def tune(game: GameLike, **flags: Any) -> Result:
    """Fits weights to logged games, or tunes parameters by SPSA."""
    return command("tune", game, **flags)


def train(game: GameLike, **flags: Any) -> Result:
    """Learns weights or a network by self-play."""
    return command("train", game, **flags)


def report(**flags: Any) -> Result:
    """Writes a run's HTML report."""
    return command("report", **flags)


def solve(subject: State | GameLike, **flags: Any) -> Result:
    """Proves an exact score or a forced win, in a state or in a game's `position`."""
    game, place = _place(subject)
    return command("solve", game, **place, **flags)


def analyse(subject: State | GameLike, agent: AgentLike | None = None, **flags: Any) -> Result:
    """Searches a state, or a game's `position`, for its best moves."""
    game, place = _place(subject)
    return command("analyse", game, agents=[] if agent is None else [agent], **place, **flags)


def serve(game: GameLike, agent: AgentLike, protocol: str = "ugi", *,
          seed: int | None = None) -> None:
    """Plays as an engine on the standard input and output. What the agent prints goes to stderr."""
    specs, entrants = _enter([agent])
    words = _flag_words({"agent": specs, "protocol": protocol, "seed": seed})
    output = sys.stdout.buffer

    def send(line: bytes) -> None:
        output.write(line)
        output.flush()

    with contextlib.redirect_stdout(sys.stderr):
        _core.run_command(["engine", _word(game), *words], entrants, send,
                          lambda line: _show_diagnostic(line, True))


def _enter(agents: Iterable[AgentLike]) -> tuple[list[str], dict[str, Entrant]]:
    """Returns each agent's spec, and the Python agents by names that differ."""
    if isinstance(agents, str):
        raise TypeError(f"give the agents as a list, as in [{agents!r}]")
    given = [agent if isinstance(agent, str) else Entrant(agent) for agent in agents]
    names = collections.Counter(agent if isinstance(agent, str) else agent.name for agent in given)
    specs = []
    entrants: dict[str, Entrant] = {}
    for agent in given:
        if isinstance(agent, Entrant):
            if names[agent.name] > 1:
                numbered = (f"{agent.name}#{number}" for number in range(1, 2 * len(given)))
                agent.name = next(name for name in numbered if name not in {*entrants, *names})
            entrants[agent.name] = agent
        specs.append(agent if isinstance(agent, str) else _core.python_agent_spec(agent.name))
    return specs, entrants


def _place(subject: State | GameLike) -> tuple[GameLike, dict[str, Any]]:
    if not isinstance(subject, State):
        return subject, {}
    return subject.game, {"position": subject.start_position or None,
                          "moves": subject.moves or None}


def _word(value: object) -> str:
    if isinstance(value, Game):
        return value.full_spec
    if callable(value) or isinstance(value, _core.State) or hasattr(value, "choose"):
        raise TypeError(f"this command cannot take {value!r}")
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _flag_words(flags: dict[str, Any]) -> list[str]:
    words = []
    for keyword, value in flags.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        values = value if isinstance(value, list | tuple) else [value]
        if keyword in _SEPARATORS and value is not None:
            values = [_SEPARATORS[keyword].join(map(_word, values))]
        words += [flag if one is True else f"{flag}={_word(one)}"
                  for one in values if one is not None and one is not False]
    return words


def _show_diagnostic(line: bytes, progress: bool) -> None:
    text = line.decode(errors="replace")
    if text.startswith(_WARNING):
        warnings.warn(text.removeprefix(_WARNING).rstrip(), stacklevel=2)
    elif progress:
        print(text, end="", file=sys.stderr, flush=True)
