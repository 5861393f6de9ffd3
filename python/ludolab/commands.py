"""Runs the program's commands in this process."""

import collections
import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._core import Game, InputError, State
from .agents import Agent, AgentLike, Entrant
from .games import GameLike
from .result import Result

Agents: TypeAlias = Iterable[AgentLike] | Mapping[str, AgentLike]

_WARNING = "ludolab: warning: "
# The flags that take a list as one value.
_SEPARATORS = {"sprt": ",", "bounds": ",", "counts": ",", "moves": " "}


def command(name: str, *arguments: GameLike, **flags: Any) -> Result:
    """Runs any command, as in `command("perft", "othello", "5")`, and returns its JSON output.

    `max_plies=100` stands for `--max-plies 100`, True for a flag without a value, and a list for a
    repeated flag. `sweep={"depth": [2, 4]}` stands for `--sweep depth=2,4`, and likewise `vary`.
    `agent` takes Python agents too. Progress goes to stderr unless `progress` is False, and
    warnings go to the `warnings` module.
    """
    if flags.get("help"):
        raise InputError(f"help is not JSON; use command_output({name!r}, help=True)")
    output = command_output(name, *arguments, json=True, **flags)
    result: Result = json.loads(output, object_hook=lambda keys: Result(**keys))
    return result


def command_output(name: str, *arguments: GameLike, **flags: Any) -> bytes:
    """Like `command`, but returns what the program would print, such as exported games."""
    pieces: list[bytes] = []
    run(pieces.append, name, *arguments, **flags)
    return b"".join(pieces)


def run(write: Callable[[bytes], object], name: str, *arguments: GameLike,
        agent: Agents | AgentLike | None = None, progress: bool = True, **flags: Any) -> None:
    specs, entrants = _enter(agent, may_number=name != "resume")
    if name == "resume":
        specs = []  # the log has them
    elif entrants and name in ("tune", "train"):
        raise TypeError(f"{name} learns the weights of a built-in agent, so it takes only a spec")
    elif entrants and name in ("tournament", "selfplay", "study") and flags.get("threads") is None:
        flags["threads"] = 1  # an Agent may remember its game, and Python runs one at a time
    words = [*name.split(), *(_word("an argument", argument) for argument in arguments),
             *_flag_words({"agent": specs, **flags})]
    try:
        _core.run_command(words, entrants, write, lambda line: _show_diagnostic(line, progress))
    except BaseException as error:
        notes = getattr(error, "__notes__", [])
        if entrants and any("'ludolab resume" in note for note in notes):
            error.add_note("ludolab: with Python agents, that is ludolab.resume(agents, db=...)")
        raise


def _enter(agents: Agents | AgentLike | None, may_number: bool
           ) -> tuple[list[str], dict[str, Entrant]]:
    """Returns each agent's spec, and the Python agents by names that differ."""
    given = [_named(agent, name) for name, agent in _with_names(agents)]
    names = collections.Counter(agent if isinstance(agent, str) else agent.name for agent in given)
    specs = []
    entrants: dict[str, Entrant] = {}
    for agent in given:
        if isinstance(agent, str):
            specs.append(agent)
            continue
        if names[agent.name] > 1:
            if not may_number:
                raise InputError(f"several agents are called {agent.name!r}; give a dict with the "
                                 f"log's names, as in {{'{agent.name}#1': ...}}")
            numbered = (f"{agent.name}#{number}" for number in range(1, 2 * len(given)))
            agent.name = next(name for name in numbered if name not in {*entrants, *names})
        entrants[agent.name] = agent
        specs.append(_core.named_spec(_core.PYTHON_AGENT, agent.name))
    return specs, entrants


def _with_names(agents: Agents | AgentLike | None) -> list[tuple[str | None, Any]]:
    if isinstance(agents, Mapping):
        return [(str(name), agent) for name, agent in agents.items()]
    if isinstance(agents, Iterable) and not isinstance(agents, str):
        return [(None, agent) for agent in agents]
    return [] if agents is None else [(None, agents)]


def _named(agent: AgentLike, name: str | None) -> str | Entrant:
    if not isinstance(agent, str):
        return Entrant(agent, name)
    return agent if name is None else _core.named_spec(agent, name)


def _word(what: str, value: object) -> str:
    if isinstance(value, Game):
        return value.full_spec
    if callable(value) or isinstance(value, State | Agent):
        raise TypeError(f"{what} cannot be {value!r}")
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _axis(keyword: str, option: str, points: object) -> str:
    values = points if isinstance(points, Iterable) and not isinstance(points, str) else [points]
    return f"{option}=" + ",".join(_word(keyword, value) for value in values)


def _flag_words(flags: dict[str, Any]) -> list[str]:
    words = []
    for keyword, given in flags.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        value = given.tolist() if isinstance(given, np.ndarray | np.bool_) else given
        if keyword in ("sweep", "vary") and isinstance(value, Mapping):
            value = [_axis(keyword, option, points) for option, points in value.items()]
        values = value if isinstance(value, list | tuple) else [value]
        if keyword in _SEPARATORS and value is not None:
            values = [_SEPARATORS[keyword].join(_word(keyword, one) for one in values)]
        words += [flag if one is True else f"{flag}={_word(keyword, one)}"
                  for one in values if one is not None and one is not False]
    return words


def _show_diagnostic(line: bytes, progress: bool) -> None:
    text = line.decode(errors="replace")
    if text.startswith(_WARNING):
        warnings.warn(text.removeprefix(_WARNING).rstrip())
    elif progress:
        print(text, end="", file=sys.stderr, flush=True)
