import multiprocessing
import pickle
import subprocess
import sys

import pytest

import ludolab

DAEMON = """
import threading, time, numpy, ludolab
env = ludolab.VectorEnv("othello", 1000)
search = ludolab.BatchedSearch("othello", lambda x: (numpy.zeros((len(x), 65)), x[:, 0, 0, 0]))
def work():
    while True:
        {}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""


@pytest.mark.parametrize("work", [
    "env.step(env.random_actions())", "search.selfplay(10)",
    "ludolab.selfplay('othello', lambda state: state.legal_moves()[0], progress=False)"])
def test_python_exits_cleanly_while_a_daemon_thread_works(work):
    ended = subprocess.run([sys.executable, "-c", DAEMON.format(work)], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def count_first_moves():
    return ludolab.VectorEnv("othello", 8, threads=2).reset().masks.sum()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_use_threads_after_its_parent():
    assert count_first_moves() == 32
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_first_moves).get(timeout=60) == 32


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_pickles_or_refuses(protocol):
    state = ludolab.load_game("othello").start(moves="f5 d6")
    agent = ludolab.BuiltinAgent(state.game, "alphabeta:depth=2")
    other_state, other_agent = pickle.loads(pickle.dumps((state, agent), protocol))
    turn = ludolab.Turn(seed=1)
    expected = state.child(agent.choose(state, turn))
    assert other_state.child(other_agent.choose(state, turn)) == expected
    with pytest.raises(TypeError, match="VectorEnv"):
        pickle.dumps(ludolab.VectorEnv("othello", 2), protocol)
