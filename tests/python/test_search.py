import pickle

import numpy as np
import pytest
import reference_search
from helpers import KINDS, decisions, hashing_network, uniform_network

import ludolab

ALGORITHMS = pytest.mark.parametrize("algorithm", ["puct", "gumbel"])


@ALGORITHMS
@pytest.mark.parametrize("spec", ["othello", "connect-four", "chinese-checkers:players=3"])
def test_it_agrees_with_a_plain_search(spec, algorithm):
    game = ludolab.load_game(spec)
    network = hashing_network(game)
    states = decisions(game, 1, 60)[::-6]
    found = ludolab.BatchedSearch(game, network, algorithm=algorithm, simulations=50).run(states)
    for row, state in enumerate(states):
        visits, policy = getattr(reference_search, algorithm)(state, network, 50)
        assert found.visits[row, state.legal_actions()].tolist() == visits.tolist()
        assert found.policies[row, state.legal_actions()] == pytest.approx(policy, abs=1e-4)
        assert found.visits[row, found.actions[row]] == visits.max()


@ALGORITHMS
def test_it_wins_and_blocks(algorithm):
    game = ludolab.load_game("connect-four")
    states = [game.start(moves=moves.split()) for moves in ("a b a b a g", "c g c f c")]
    search = ludolab.BatchedSearch(game, uniform_network(game), algorithm=algorithm,
                                   simulations=400)
    found = search.run(states)
    assert found.actions.tolist() == [states[0].parse_move("a"), states[1].parse_move("c")]
    assert found.values[0, 0] > 0.9


def expected_value(state, network, seat):
    """The mean of the network's value of the next position in which a seat has a choice."""
    outcomes = state.chance_outcomes() or [(action, 1) for action in state.legal_actions()]
    if state.is_chance or len(outcomes) == 1:
        return sum(chance * expected_value(state.child(action), network, seat)
                   for action, chance in outcomes)
    return network(state.observation()[None])[1][0][(seat - state.to_move) % state.game.seats]


def test_chance_is_sampled_without_bias():
    game = ludolab.load_game("tab:columns=7")
    network = hashing_network(game)
    state = decisions(game, 1, 150)[-1]
    found = ludolab.BatchedSearch(game, network, simulations=1, seed=1).run([state] * 2000)
    after = state.child(found.actions[0])
    assert after.is_chance and found.values[:, 0].std() > 0.1
    expected = expected_value(after, network, state.to_move)
    assert found.values[:, 0].mean() == pytest.approx(expected, abs=0.02)


def test_gumbel_noise_samples_the_prior():
    game = ludolab.load_game("connect-four")
    network = hashing_network(game)
    search = ludolab.BatchedSearch(game, network, simulations=1, seed=1)
    actions = search.run([game.start()] * 3000, noise=True).actions
    legal = game.start().legal_actions()
    prior = reference_search.softmax(network(game.start().observation()[None])[0][0][legal])
    assert [np.mean(actions == action) for action in legal] == pytest.approx(prior, abs=0.03)


def test_dirichlet_noise_tries_moves_that_the_prior_rules_out():
    game = ludolab.load_game("connect-four")
    logits = np.where(np.arange(game.num_actions) == game.start().parse_move("d"), 0, -np.inf)
    search = ludolab.BatchedSearch(
        game, lambda planes: (np.tile(logits, (len(planes), 1)), np.full(len(planes), 0.5)),
        algorithm="puct", simulations=50, seed=1)
    assert len(set(search.run([game.start()] * 200).actions)) == 1
    assert len(set(search.run([game.start()] * 200, noise=True).actions)) == 7


def test_the_search_does_not_see_secrets():
    game = ludolab.load_game("high-voltage")
    states = decisions(game, 1, 60)[::4]
    views = [state.view(state.to_move) for state in states]
    with_secrets, without = (ludolab.BatchedSearch(game, hashing_network(game), seed=1).run(given)
                             for given in (states, views))
    assert views != states and np.array_equal(with_secrets.policies, without.policies)


@ALGORITHMS
@pytest.mark.parametrize("spec", KINDS)
def test_selfplay_returns_training_targets(spec, algorithm):
    game = ludolab.load_game(spec)
    search = ludolab.BatchedSearch(game, hashing_network(game), algorithm=algorithm, simulations=4,
                                   batch_size=2, seed=1)
    positions = search.selfplay(3, max_plies=70)
    assert set(positions.games) == {0, 1, 2}
    assert positions.observations.shape == (len(positions), *game.observation_shape)
    for array in (positions.policies * positions.masks, positions.values, positions.results):
        assert array.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert positions.masks[np.arange(len(positions)), positions.actions].all()


def test_selfplays_games_replay_to_their_results():
    game = ludolab.load_game("othello")
    search = ludolab.BatchedSearch(game, hashing_network(game), simulations=2, seed=1)
    positions = search.selfplay(3)
    for number in range(3):
        rows = positions[positions.games == number]
        state = game.start()
        for observation, action in zip(rows.observations, rows.actions):
            assert np.array_equal(observation, state.observation())
            state.apply(action)
            while len(state.legal_actions()) == 1:
                state.apply(state.legal_actions()[0])
        assert np.array_equal(rows.results[:, 0], state.results()[rows.to_move])


def test_selfplay_leaves_out_its_random_openings():
    game = ludolab.load_game("othello")
    search = ludolab.BatchedSearch(game, uniform_network(game), simulations=1, seed=1)
    positions = search.selfplay(100, opening_plies=3, max_plies=5)
    assert set(positions.plies[np.diff(positions.games, prepend=-1) > 0]) == {0, 1, 2, 3}


def test_a_time_limit_ends_the_search_after_one_simulation():
    game = ludolab.load_game("othello")
    search = ludolab.BatchedSearch(game, uniform_network(game), simulations=1000)
    for state in decisions(game, 1, 70):
        assert search.run([state], seconds=0).visits.sum() == 1


@pytest.mark.parametrize("answer, cause", [
    (None, "pair"),
    ((np.zeros((1, 64)), [0.5]), "logits have the shape"),
    ((np.zeros((1, 65)), [[0.5] * 3]), "values have the shape"),
    ((np.full((1, 65), np.nan), [0.5]), "logit nan"),
    ((np.full((1, 65), np.inf), [0.5]), "logit inf"),
    ((np.zeros((1, 65)), [np.nan]), "value nan"),
    ((np.zeros((1, 65)), [-0.5]), "from 0 to 1"),
])
def test_a_wrong_prediction_is_named(answer, cause):
    search = ludolab.BatchedSearch("othello", lambda observations: answer, threads=2)
    with pytest.raises(ludolab.InputError, match=cause):
        search.run([search.game.start()])


def test_wrong_states_and_settings_raise():
    game = ludolab.load_game("tab")
    search = ludolab.BatchedSearch(game, uniform_network(game))
    with pytest.raises(ludolab.InputError, match="chance"):
        search.run([game.start()])
    with pytest.raises(ludolab.InputError, match="other rules"):
        search.run([ludolab.load_game("othello").start()])
    for name, value in {"simulations": 0, "algorithm": "uct", "c_puct": np.nan,
                        "batch_size": 0}.items():
        with pytest.raises(ludolab.InputError, match=name):
            ludolab.BatchedSearch(game, uniform_network(game), **{name: value})
    assert len(search.run([]).actions) == 0


@pytest.fixture
def positions():
    game = ludolab.load_game("high-voltage:players=3")
    return ludolab.BatchedSearch(game, hashing_network(game), simulations=2, seed=1).selfplay(3)


def test_positions_are_selected_joined_and_pickled(positions):
    for index in (slice(3, 20, 2), [5, 0, 5, -1], [], positions.to_move == 1):
        assert np.array_equal(positions[index].policies, positions.policies[index])
    joined = ludolab.Positions.concatenate([positions, pickle.loads(pickle.dumps(positions))])
    assert np.array_equal(joined[len(positions):].policies, positions.policies)
    assert set(joined.games) == set(range(6))


@pytest.mark.parametrize("decay", [0, 0.7, 1])
def test_lambda_returns_follow_their_definition(positions, decay):
    targets = positions.lambda_returns(decay)
    for row in reversed(range(len(positions))):
        seat = positions.to_move[row]
        if row + 1 == len(positions) or positions.games[row + 1] != positions.games[row]:
            by_seat = np.roll(positions.results[row], seat)
        by_seat = (1 - decay) * np.roll(positions.values[row], seat) + decay * by_seat
        assert np.roll(targets[row], seat) == pytest.approx(by_seat, abs=1e-5)


def test_lambda_returns_refuse_shuffled_positions(positions):
    with pytest.raises(ludolab.InputError, match="out of order"):
        positions[::-1].lambda_returns(0.5)


def test_lambda_returns_of_a_log_are_shares_of_one_point():
    ludolab.selfplay("chinese-checkers:players=3", "greedy", games=1, seed=1)
    positions = ludolab.load_positions()
    assert np.isnan(positions.values[:, 1:]).all() and not np.isnan(positions.values[0, 0])
    assert positions.lambda_returns(0.5).sum(axis=1) == pytest.approx(1, abs=1e-5)
