import numpy as np
import pytest
from helpers import KINDS, first_move

gymnasium = pytest.importorskip("gymnasium")


def make_gymnasium(spec, **settings):
    return gymnasium.make("ludolab.gymnasium:ludolab/Game-v0", game=spec, **settings).unwrapped


def make_pettingzoo(spec, **settings):
    pytest.importorskip("pettingzoo")
    return pytest.importorskip("ludolab.pettingzoo").GameEnv(spec, **settings)


@pytest.mark.parametrize("spec", KINDS)
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checks_pass(spec):
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    checker.check_env(make_gymnasium(spec, opponent="greedy"))


@pytest.mark.parametrize("spec", KINDS)
def test_pettingzoos_checks_pass(spec):
    env = make_pettingzoo(spec, max_plies=200)
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(env, num_cycles=300)
    checks.seed_test(lambda: make_pettingzoo(spec), num_cycles=30)


# The first actions fill the rows in turn, until the second seat has a4, b3, c2 and d1.
@pytest.mark.parametrize("seat, reward", [(0, -1), (1, 1)])
def test_the_gymnasium_reward_is_the_seats(seat, reward):
    env = make_gymnasium("connect-four", opponent=first_move, seat=seat)
    _, info = env.reset(seed=1)
    rewards, is_over = [], False
    while not is_over:
        _, gained, is_over, _, info = env.step(np.argmax(info["action_mask"]))
        rewards.append(gained)
    assert rewards[-1] == reward and not any(rewards[:-1])
    assert env.state.results().tolist() == [0, 1] and env.state.ply == 22


def test_an_illegal_action_forfeits_a_gymnasium_game():
    env = make_gymnasium("othello", seat=0)
    env.reset()
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["illegal_action"]) == (-1, True, True)


def test_pettingzoo_gives_each_seat_its_reward():
    env = make_pettingzoo("connect-four")
    env.reset()
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else np.argmax(observation["action_mask"]))
    assert rewards == {"player_0": -1, "player_1": 1}
