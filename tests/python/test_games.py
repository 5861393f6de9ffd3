import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import KINDS, ROOT, random_states

import ludolab


def perft(state, depth):
    if depth == 0:
        return 1
    return sum(perft(state.child(action), depth - 1) for action in state.legal_actions())


@pytest.mark.parametrize("spec, depth, published",
                         [("othello", 5, 1396), ("xiangqi", 2, 1920), ("connect-four", 4, 2401)])
def test_actions_give_the_published_perft(spec, depth, published):
    assert perft(ludolab.load_game(spec).start(), depth) == published


@pytest.mark.parametrize("spec", ludolab.game_names())
def test_actions_masks_and_texts_agree(spec):
    game = ludolab.load_game(spec)
    assert len(game.plane_names) == game.observation_shape[0]
    for state in list(random_states(game, 1, 40))[::5]:
        actions = state.legal_actions()
        assert np.flatnonzero(state.legal_mask()).tolist() == actions
        assert len(actions) == len(state.legal_moves())
        for action in actions[:5]:
            assert state.move_text(action) in state.legal_moves()
            assert state.parse_move(state.move_text(action)) == action
        assert state.observation(0).shape == game.observation_shape
        assert game.start(state.position).position == state.position
        assert game.start(moves=state.moves) == state
    assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")


def test_othello_planes_are_from_the_seats_view():
    state = ludolab.load_game("othello").start(moves=["f5"])
    assert state.game.plane_names == ["own discs", "enemy discs", "own turn"]
    assert state.observation().sum(axis=(1, 2)).tolist() == [1, 4, 64]
    assert state.observation(0).sum(axis=(1, 2)).tolist() == [4, 1, 0]
    assert state.observation(0)[0, 4, 5] == 1
    assert state.observation().dtype == np.float32


def test_the_sticks_of_tab_fall_binomially():
    state = ludolab.load_game("tab").start()
    assert state.is_chance and state.to_move == ludolab.CHANCE
    outcomes = {state.move_text(action): 16 * chance for action, chance in state.chance_outcomes()}
    assert outcomes == {"1": 4, "2": 6, "3": 4, "4": 1, "6": 1}


def test_a_finished_game_has_results_and_no_actions():
    state = ludolab.load_game("connect-four").start()
    with pytest.raises(ludolab.InputError, match="not over"):
        state.results()
    state = state.game.start(moves="a b a b a b a".split())
    assert state.is_over and state.to_move == ludolab.NOBODY
    assert state.results().tolist() == [1, 0]
    assert state.legal_actions() == [] and not state.legal_mask().any()
    with pytest.raises(ludolab.InputError, match="over"):
        state.apply(0)


@pytest.mark.parametrize("spec", KINDS + ["carcassonne-finale"])
def test_states_copy_hash_and_pickle(spec):
    *_, before, state = random_states(ludolab.load_game(spec), 2, 15)
    for twin in (state.copy(), copy.copy(state), copy.deepcopy(state),
                 pickle.loads(pickle.dumps(state))):
        assert twin == state and hash(twin) == hash(state) and twin.moves == state.moves
        twin.apply(twin.legal_actions()[0])
        assert twin != state
    assert len({before, state, state.copy()}) == 2
    assert pickle.loads(pickle.dumps(state.view(0))) == state.view(0)


def test_a_pickle_remembers_repetitions():
    cycle = "b0c2 b9c7 c2b0 c7b9".split()
    state = pickle.loads(pickle.dumps(ludolab.load_game("xiangqi").start(moves=cycle + cycle[:3])))
    assert not state.is_over and state.child(cycle[3]).is_over


def test_a_pickle_of_format_1_opens():
    stored = (b"cludolab.pickling\nrestore_state\n(I1\ncludolab.pickling\nrestore_game\n"
              b"(I1\nVothello\ntRV\n(lVf5\naVd6\natR.")
    assert pickle.loads(stored).moves == ["f5", "d6"]
    with pytest.raises(ludolab.InputError, match="later ludolab"):
        pickle.loads(stored.replace(b"(I1\nVothello", b"(I2\nVothello"))


def test_a_rule_files_game_outlives_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes((ROOT / "rules/hex.toml").read_bytes())
    stored = pickle.dumps(ludolab.load_game(path).start(moves=["a1"]))
    path.unlink()
    assert pickle.loads(stored).moves == ["a1"]


def test_a_symmetry_maps_a_game_to_its_mirror_image():
    game = ludolab.load_game("connect-four")
    _, mirror = game.symmetries()
    state, image = game.start(moves="a a c".split()), game.start(moves="g g e".split())
    assert np.array_equal(mirror.observations(state.observation()), image.observation())
    assert np.array_equal(mirror.policies(state.legal_mask()), image.legal_mask())
    assert mirror.actions[state.parse_move("a")] == image.parse_move("g")


def test_a_rotation_maps_planes_and_policies_the_same_way():
    game = ludolab.load_game("othello")
    numbers = np.arange(65)
    for symmetry in game.symmetries():
        planes = symmetry.observations(numbers[:64].reshape(1, 8, 8))
        assert planes.ravel().tolist() == symmetry.policies(numbers)[:64].tolist()
        assert symmetry.policies(numbers)[symmetry.actions].tolist() == numbers.tolist()


def test_nothing_that_a_seat_is_shown_depends_on_anothers_cards():
    game = ludolab.load_game("high-voltage")
    deals = [game.start(), game.start()]
    while deals[0].is_chance:
        action, *_, other = deals[0].legal_actions()
        is_secret = deals[0].child(action).view(0).moves[-1] != deals[0].move_text(action)
        deals[0].apply(action)
        deals[1].apply(other if is_secret else action)
    one, other = deals
    assert not np.array_equal(one.observation(1), other.observation(1))
    assert np.array_equal(one.observation(0), other.observation(0))
    assert np.array_equal(one.features(0), other.features(0))
    assert one.view(0).moves == other.view(0).moves


@pytest.mark.parametrize("action", [0, -1, 65, 2**40, 2**70, "z9", "", 19.0, None, [19],
                                    np.float32(19), b"\xff"])
def test_a_wrong_action_raises_and_changes_nothing(action):
    state = ludolab.load_game("othello").start()
    with pytest.raises((ValueError, TypeError)):
        state.apply(action)
    assert state == state.game.start()


def test_wrong_games_positions_and_seats_raise():
    with pytest.raises(ludolab.InputError, match="othello"):
        ludolab.load_game("otello")
    game = ludolab.load_game("othello")
    with pytest.raises(ludolab.InputError):
        game.start("nonsense")
    for seat in (-1, 2, 2**40):
        with pytest.raises(ludolab.InputError, match="seat"):
            game.start().observation(seat)


@pytest.mark.parametrize("kind", [ludolab.Game, ludolab.State])
def test_no_object_is_left_uninitialised(kind):
    for misuse in (kind, lambda: kind.__new__(kind), lambda: object.__new__(kind),
                   lambda: type("Derived", (kind,), {}), lambda: kind.__repr__(None)):
        with pytest.raises(TypeError):
            misuse()


@pytest.mark.parametrize("spec", ludolab.game_names())
def test_damaged_positions_raise_or_play(spec):
    game = ludolab.load_game(spec)
    chooser = random.Random(3)
    texts = [state.view(0).position for state in random_states(game, 3, 60)]
    played = 0
    for _ in range(150):
        text = list(chooser.choice(texts))
        text[chooser.randrange(len(text))] = chooser.choice(chooser.choice(texts))
        try:
            state = game.start("".join(text))
        except ludolab.InputError:
            continue
        played += 1
        while not state.is_over and state.ply < 6:
            assert np.isfinite(state.observation(chooser.randrange(game.seats))).all()
            state.apply(chooser.choice(state.legal_actions()))
    assert played > 0
