import collections
import threading

import numpy as np
import pytest
from helpers import KINDS

import ludolab


@pytest.mark.parametrize("spec", KINDS)
def test_it_agrees_with_single_states(spec):
    env = ludolab.VectorEnv(spec, 3, seed=1, max_plies=90)
    batch = env.reset()
    endings = 0
    for _ in range(100):
        states = [env.state(index) for index in range(len(env))]
        assert np.array_equal(batch.observations, [state.observation() for state in states])
        assert np.array_equal(batch.masks, [state.legal_mask() for state in states])
        assert batch.to_move.tolist() == [state.to_move for state in states]
        actions = env.random_actions()
        batch = env.step(actions)
        for index, state in enumerate(states):
            state.apply(actions[index])
            if state.is_over:
                assert batch.done[index] and not batch.truncated[index]
                assert np.allclose(batch.rewards[index], state.results())
            elif not batch.done[index]:
                assert env.state(index).moves[:state.ply] == state.moves
                assert not batch.rewards[index].any()
        assert np.allclose(batch.rewards[batch.truncated], 1 / env.game.seats)
        endings += batch.done.sum()
    assert endings >= 3


def test_the_seed_decides_and_the_threads_do_not():
    def play(seed, threads):
        env = ludolab.VectorEnv("tab", 16, seed=seed, threads=threads)
        batch = env.reset()
        for _ in range(50):
            batch = env.step(batch.masks.argmax(axis=1))
        return batch.observations.tobytes()
    assert play(1, 1) == play(1, 3) != play(2, 1)


def test_chance_is_drawn_by_its_probabilities():
    env = ludolab.VectorEnv("tab", 4000, seed=1)
    throws = collections.Counter(env.state(index).moves[0] for index in range(len(env)))
    for throw, sixteenths in {"1": 4, "2": 6, "3": 4, "4": 1, "6": 1}.items():
        assert throws[throw] / len(env) == pytest.approx(sixteenths / 16, abs=0.03)


def test_a_step_leaves_earlier_batches_alone():
    env = ludolab.VectorEnv("othello", 2, seed=1)
    first = env.reset()
    kept = first.observations.copy()
    env.step(np.repeat(env.random_actions().astype(">u2"), 2)[::2])
    assert np.array_equal(first.observations, kept)


@pytest.mark.parametrize("actions", [[19, 0], [19, -1], [19, 2**32 + 19], [19], [[19, 19]],
                                     [19.0, 19.0], None, "ab", [True, True]])
def test_a_wrong_step_changes_no_game(actions):
    env = ludolab.VectorEnv("othello", 2, threads=2)
    with pytest.raises(ludolab.InputError):
        env.step(actions)
    assert env.state(0).ply == 0


@pytest.mark.parametrize("settings", [{"size": 0}, {"size": -1}, {"size": 10**12}, {"threads": 0},
                                      {"seed": -1}, {"max_plies": 0}])
def test_wrong_settings_are_named(settings):
    with pytest.raises(ludolab.InputError, match=next(iter(settings))):
        ludolab.VectorEnv("othello", **{"size": 1, **settings})


def test_threads_that_share_an_environment_get_exceptions():
    env = ludolab.VectorEnv("othello", 2000, seed=1)
    steps = []

    def play():
        for _ in range(50):
            try:
                steps.append(env.step(env.random_actions()))
            except (RuntimeError, ludolab.InputError):
                pass

    threads = [threading.Thread(target=play) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert steps and all(batch.masks.any(axis=1).all() for batch in steps)
