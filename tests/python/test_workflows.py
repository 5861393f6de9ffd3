import collections
import io
import json
import os
import random
import signal
import subprocess
import sys
import threading
import traceback
from pathlib import Path

import numpy as np
import pytest
from helpers import first_move, uniform_network

import ludolab


class Seeded(ludolab.Agent):
    """Moves at random, and calls `trouble` in its fourth game."""

    def __init__(self, trouble=lambda: None):
        self.trouble = trouble
        self.games = 0

    def reset(self):
        self.games += 1

    def choose(self, state, turn):
        if self.games == 4:
            self.trouble()
        return random.Random(turn.seed).choice(state.legal_actions())


def test_a_function_plays_in_a_logged_tournament():
    result = ludolab.tournament("othello", [first_move, "greedy"], games=4, seed=1, db="runs.db")
    games = ludolab.load_games("runs.db")
    scores = {row.name: row.score for row in result.standings}
    assert scores["first_move"] == games.results[games.players == "first_move"].mean()
    for index in range(len(games)):
        assert games.state(index).results().tolist() == games.results[index].tolist()
        for ply in range(games.opening_plies[index], games.plies[index]):
            state = games.state(index, ply)
            if games.players[index, state.to_move] == "first_move":
                assert state.parse_move(games.moves[index][ply]) == first_move(state)
    ludolab.report(db="runs.db", out="report.html")
    assert "first_move" in Path("report.html").read_text()


def test_a_network_passes_an_sprt():
    game = ludolab.load_game("connect-four")
    agent = ludolab.NetworkAgent(game, uniform_network(game), simulations=100)
    result = ludolab.tournament(game, [agent, "random"], sprt=(0, 100), seed=1)
    assert result.sprt.verdict == "H1"


def test_agents_are_called_on_the_calling_thread_and_get_names_that_differ():
    threads = set()

    def watch(state):
        threads.add(threading.current_thread())
        return state.legal_moves()[0]

    odd = Seeded()
    odd.name = "a,b=\\c é"
    result = ludolab.tournament("connect-four", [watch, watch, odd], games=6, threads=2, seed=1)
    assert {row.name for row in result.standings} == {"watch#1", "watch#2", odd.name}
    assert threads == {threading.current_thread()}


def test_a_dict_names_the_agents_and_resume_cannot_mix_them_up():
    result = ludolab.tournament("othello", {"random": first_move, "b": "greedy"}, games=2, seed=1)
    assert {row.name: row.spec.split(":")[0] for row in result.standings} == {
        "random": "python", "b": "greedy"}
    ludolab.tournament("othello", [Seeded(), Seeded()], games=2, seed=1)
    with pytest.raises(ludolab.InputError, match="Seeded#1"):
        ludolab.resume([Seeded(), Seeded()], games=4)
    assert ludolab.resume({"Seeded#2": Seeded(), "Seeded#1": Seeded()}, games=4).games == 4


def test_flags_take_numpys_values_and_any_command_runs():
    result = ludolab.tournament("othello", ["greedy", "random"], games=np.int64(2),
                                gauntlet=np.True_, sprt=np.array([0, 5]), seed=np.uint8(3))
    assert json.loads(json.dumps(result.to_dict()))["seed"] == 3
    assert ludolab.command_output("export", format="pgn").count(b"[Event ") == 2
    assert np.load(io.BytesIO(ludolab.command_output("export", format="npz"))).files
    assert ludolab.command("perft", "othello", "4").nodes == 244


def test_an_agent_is_shown_no_secret():
    def check(state):
        assert "?" in state.position and state.view(state.to_move).moves == state.moves
        return first_move(state)

    ludolab.tournament("high-voltage", [check, "random"], games=2, max_plies=40, seed=1)
    assert len(ludolab.load_games()) == 2


def divide_by_zero():
    return 1 / 0


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


@pytest.mark.parametrize("trouble, kind",
                         [(divide_by_zero, ZeroDivisionError), (press_ctrl_c, KeyboardInterrupt)])
def test_an_exception_keeps_its_traceback_and_the_finished_games(trouble, kind):
    with pytest.raises(kind) as caught:
        ludolab.tournament("othello", [Seeded(trouble), "random"], games=10, seed=1)
    text = "".join(traceback.format_exception(caught.value))
    assert trouble.__name__ in text and "the log has 3 games" in text
    assert len(ludolab.load_games()) == 3
    with pytest.raises(ludolab.InputError, match="Seeded"):
        ludolab.resume()
    ludolab.resume([Seeded()])
    ludolab.tournament("othello", [Seeded(), "random"], games=10, seed=1)
    assert ludolab.load_games(run=1).moves == ludolab.load_games(run=2).moves


@pytest.mark.parametrize("work", [
    lambda: ludolab.tournament("xiangqi", ["auto:time=1h", "random"]),
    lambda: ludolab.analyse("xiangqi", "auto:time=1h"),
    lambda: ludolab.solve("othello"),
    lambda: ludolab.train("hex", out="hex.safetensors", time="1h"),
    lambda: ludolab.BuiltinAgent("hex", "auto:time=1h").choose(ludolab.load_game("hex").start()),
])
def test_ctrl_c_stops_long_work(work):
    threading.Timer(0.3, press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        work()


@pytest.mark.parametrize("answer", [0, None, "z9", 19.5, ludolab.Choice(19, score=2)])
def test_a_wrong_answer_raises_and_names_the_agent(answer):
    def wrong(state):
        return answer

    with pytest.raises((ludolab.InputError, TypeError)) as caught:
        ludolab.selfplay("othello", wrong, opening_plies=0)
    assert "wrong was to move" in caught.value.__notes__[0]
    assert len(ludolab.load_games()) == 0


def test_wrong_arguments_raise():
    with pytest.raises(ludolab.InputError, match="--games"):
        ludolab.tournament("othello", ["random", "greedy"], gmes=2)
    for agents in ([Seeded, "random"], [None, "random"]):
        with pytest.raises(TypeError):
            ludolab.tournament("othello", agents)


def test_a_served_agent_plays_the_same_games_as_an_engine():
    Path("engine.py").write_text(
        "import ludolab\n"
        "ludolab.serve('tab', lambda state: print('noise') or state.legal_actions()[0])\n")
    for agent in (f"ugi:cmd={sys.executable} engine.py,time=5s", first_move):
        ludolab.tournament("tab", [agent, "random"], games=2, seed=1, threads=1)
    assert ludolab.load_games(run=1).moves == ludolab.load_games(run=2).moves


def test_a_served_agent_that_raises_ends_with_its_traceback():
    program = "import ludolab; ludolab.serve('othello', lambda state: 1 / 0)"
    with subprocess.Popen([sys.executable, "-c", program], text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as engine:
        print("ugi\nposition startpos\ngo movetime 100", file=engine.stdin, flush=True)
        assert engine.wait() == 1
        assert "ZeroDivisionError" in engine.stderr.read()
        assert engine.stdout.read().splitlines()[-1] == "ugiok"


def test_a_log_loads_with_policy_targets():
    ludolab.selfplay("tab:columns=7", "mcts:playouts=30,rollout=0", games=2, seed=1)
    games, positions = ludolab.load_games(), ludolab.load_positions()
    for row in range(0, len(positions), 7):
        index, ply = positions.games[row], positions.plies[row]
        state = games.state(index, ply)
        assert np.array_equal(positions.observations[row], state.observation())
        assert np.array_equal(positions[row].masks[0], state.legal_mask())
        assert state.move_text(positions.actions[row]) == games.moves[index][ply]
        assert positions.results[row, 0] == games.results[index, state.to_move]
    assert positions.policies.sum(axis=1) == pytest.approx(1)
    assert positions.policies.max(axis=1).min() < 0.6


def test_random_moves_are_no_policy_targets():
    ludolab.selfplay("connect-four", "alphabeta:depth=1", games=30, explore=0.5, opening_plies=2,
                     seed=1)
    positions = ludolab.load_positions()
    assert 0.3 < len(positions) / (ludolab.load_games().plies - 2).sum() < 0.7
    assert positions.plies.min() == 2


def test_a_python_agents_visits_and_scores_are_logged():
    def split(state):
        first, *_, last = 2 * state.legal_actions()
        return ludolab.Choice(first, 0.25, visits=collections.Counter([first, first, first, last]))

    ludolab.selfplay("connect-four", split, games=1, opening_plies=0, seed=1)
    first = ludolab.load_positions()[0]
    assert first.legal_policies.max() == 0.75 and first.values.tolist() == [[0.25, 0.75]]


def test_a_network_agent_explores_with_noise_and_logs_its_improved_policy():
    game = ludolab.load_game("connect-four")
    agent = ludolab.NetworkAgent(game, uniform_network(game), simulations=7, noise=True)
    assert ludolab.selfplay(game, agent, games=8, opening_plies=0, seed=1).distinct_games == 8
    positions = ludolab.load_positions()
    last = positions[np.diff(positions.games, append=-1) != 0]
    assert last.policies[np.arange(8), last.actions].min() > 0.4


def test_tune_and_train_make_weights_that_play():
    ludolab.selfplay("connect-four", "alphabeta:depth=1", games=200, explore=0.2, seed=1)
    ludolab.tune("connect-four", out=Path("tuned.toml"), test_games=0, plain=True)
    ludolab.train("connect-four", out="trained.toml", rounds=1, games=50, test_games=10, seed=1,
                  agent="greedy", init="tuned.toml", lambda_=0.5)
    result = ludolab.tournament("connect-four", ["greedy:weights=trained.toml", "random"], seed=1)
    assert result.standings[0].name != "random" and result.standings[0].score > 0.7


def test_solve_and_analyse_take_states():
    state = ludolab.load_game("connect-four").start(moves="d d e e".split())
    assert ludolab.solve(state, goal="win", within=2).proven
    assert ludolab.analyse(state, "alphabeta:depth=4").best[0] in "cf"
    assert ludolab.analyse(state, first_move).best == state.move_text(first_move(state))
    choice = ludolab.BuiltinAgent(state.game, "alphabeta:depth=4").choose(state)
    assert state.move_text(choice.action)[0] in "cf" and choice.score == 1
