"""The environments follow their libraries' rules, play the kit's games, and show all but secrets."""

import copy
import pickle
import random
import subprocess
import sys
import warnings
from unittest.mock import Mock

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import forsale_furnace as ff
import forsale_widgets as fw

SOLO, DUEL, BASE, FURNACE = "forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"
GAMES = [SOLO, DUEL, BASE, FURNACE]
pytestmark = pytest.mark.skipif(sys.version_info >= (3, 15), reason="PettingZoo has no release for it")


def decisions(env, seed, choose=None):
    """Yield the observation at each decision of one game, and return what each seat was given in all."""
    rng, given = random.Random(str(seed)), {}
    choose = choose or (lambda seen: rng.choice(seen["action_mask"].nonzero()[0]))
    if isinstance(env, gymnasium.Env):
        seen, is_over = env.reset(seed=seed)[0], False
        while not is_over:
            yield seen
            seen, reward, is_over, *_ = env.step(choose(seen))
            given["player"] = given.get("player", 0) + reward
        return given
    env.reset(seed=seed)
    for seat in env.agent_iter():
        seen, reward, is_over, *_ = env.last()
        given[seat] = given.get(seat, 0) + reward
        if not is_over:
            yield seen
        env.step(None if is_over else choose(seen))
    return given


def rewards(env, seed, choose=None):
    game = decisions(env, seed, choose)
    while True:
        try:
            next(game)
        except StopIteration as end:
            return end.value


def part(env, seen, name):
    return seen["observation"][env.layout[name]].astype(int).tolist()


@pytest.mark.parametrize("game", [SOLO, FURNACE])
def test_a_solo_game_passes_check_env_without_a_warning(game):
    with warnings.catch_warnings(action="error"):
        check_env(ff.env(game))


@pytest.mark.filterwarnings("ignore:We recommend agents", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("game", "options"), [(DUEL, {}), (DUEL, {"reward": "lead"}), (BASE, {}), (BASE, {"players": 6})]
)
def test_a_game_of_several_passes_api_test_and_seed_test(game, options):
    from pettingzoo.test import api_test, seed_test

    api_test(ff.env(game, **options))
    seed_test(lambda: ff.env(game, **options))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_it_plays_the_kits_game_under_any_options(game, seed):
    rng, described = random.Random(seed), ff.new_game(game).options.described()
    options = {name: rng.choice(about.choices) for name, about in described.items() if name != "production"}
    env, size = ff.env(game, **options | ({"opening-bid": 4} if game == SOLO else {})), len(ff.env(game).actions)
    for seen in decisions(env, seed):
        state = env.unwrapped.game_state
        space = env.observation_space if game in (SOLO, FURNACE) else env.observation_space(state.turn)
        assert seen in space and seen["action_mask"].shape == (size,)
        assert seen["action_mask"].sum() == len(state.legal_moves())
        for move in state.legal_moves():  # a bot sees on the whole state what the environment saw
            named = f"{move.verb} {state.player.cards.index(move.names[0])}" if move.names else str(move)
            policy = Mock(return_value=env.actions.index(named))
            assert env.bot(policy)(state.view(state.turn)) == move
            assert all(np.array_equal(policy.call_args[0][0][key], seen[key]) for key in seen)
    end = env.unwrapped.game_state
    assert end.winner and ff.read_record(ff.write_record(end)) == end


@pytest.mark.parametrize("game", GAMES)
def test_the_reward_is_the_result_or_the_lead(game):
    for seed in range(8):
        env = ff.env(game)
        given, end = rewards(env, seed), env.game_state
        assert given == {seat: 1 if end.winner == seat else 0 if seat in end.winners else -1 for seat in end.deciders}
        best_other = {seat: max(n for other, n in end.scores.items() if other != seat) for seat in end.deciders}
        assert rewards(ff.env(game, reward="lead"), seed) == {
            seat: end.scores[seat] - n for seat, n in best_other.items()
        }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("reward", "penalty"), [("result", -1), ("lead", -1000)])
def test_an_illegal_action_ends_the_game_and_costs_its_seat_alone(game, reward, penalty):
    env = ff.env(game, reward=reward)
    given = rewards(env, 1, lambda seen: seen["action_mask"].argmin())
    assert list(given.values()) == [penalty] + [0] * (len(given) - 1)
    for fresh in env, ff.env(game):
        with pytest.raises(ff.GameError, match="Call reset"):
            fresh.step(0)
    env.reset(seed=1)
    for action in -1, len(env.actions), "low", None, 0.5:
        with pytest.raises(ff.OptionError, match="action cannot"):
            env.step(action)


def test_a_seed_repeats_a_series_of_games_and_deals_alike_whatever_is_played():
    def deals(seed, pick):
        env = ff.env(SOLO)
        for each in seed, None:
            rewards(env, each, lambda seen: seen["action_mask"].nonzero()[0][pick])
            yield [turn.move for turn in env.game_state.history if turn.move.verb in ("deal", "cheques")]

    first, second = deals(5, 0)
    assert [first, second] == list(deals(np.int64(5), -1)) and first != second != list(deals(6, 0))[1]


@pytest.mark.parametrize("game", [DUEL, BASE])
def test_nothing_shows_a_secret_sale(game):
    env = ff.env(game, render_mode="rgb_array")
    next(seen for seen in decisions(env, 1) if part(env, seen, "selling") == [1])
    shown = []
    for action in env.observe("p1")["action_mask"].nonzero()[0][[0, -1]]:
        (twin := copy.deepcopy(env)).step(action)
        others = [array for seat in twin.agents[1:] for array in twin.observe(seat).values()]
        shown.append([array.tobytes() for array in (*others, twin.render())])
        assert twin.game_state.history[-1].move == ff.Move("play", (action - 40,))
    assert shown[0] == shown[1]


def test_the_layout_of_for_sale_is_from_the_seat_that_looks():
    env = ff.env(DUEL, coins=9, refund="up")
    env.reset(seed=1)
    low, high = env.game_state.properties
    for move in "bid 3", "pass", "bid 2":
        env.step(env.actions.index(move))
    seen = env.observe("p2")
    wanted = {"options": [1, 9], "round": [2], "bid": [2], "coins": [9, 6], "bids": [0, 2], "cheques": [0, 0]}
    assert {name: part(env, seen, name) for name in wanted} == wanted
    assert np.flatnonzero(part(env, seen, "hands")).tolist() == [low - 1, 30 + high - 1]
    assert part(env, seen, "properties") == list(env.game_state.properties)
    assert sum(part(env, seen, "unseen_properties")) == 26 and part(env, seen, "unseen_cheques") == [2, 0] + [2] * 14
    assert not env.observe("p1")["action_mask"].any()


def test_the_largest_deck_fits_and_its_cards_describe_themselves(tmp_path):
    side = " then ".join(["99 coal + 99 token", "1 coal -> 99 oil x9", "1 oil -> 99 money x9", "2 iron"])
    rows = [f"S{n},99 coal,,{side}," for n in range(2)] + [f"X{n},,99 iron,{side},{side}" for n in range(498)]
    (tmp_path / "deck.csv").write_text("\n".join(["id,start,compensation,basic,upgraded", *rows]))
    env = ff.env(FURNACE, deck=tmp_path / "deck.csv")
    assert env.observation_space == ff.env(FURNACE).observation_space
    first, *later = decisions(env, 1)
    card = np.reshape(part(env, first, "row"), (6, 9, 10))[0].tolist()
    assert card[0] == [0, 0, 0, 0, 0, 99, 0, 0, 0, 1] and card[3] == card[7] == [0, 0, 1, 0, 0, 0, 0, 0, 99, 9]
    assert sum(part(env, first, "unseen")) == 492 and all(seen in env.observation_space for seen in later)
    assert max(part(env, later[-1], "stocks")) > 255


@pytest.mark.parametrize("game", GAMES)
def test_positions_that_differ_for_the_mover_are_observed_differently(game):
    env, seen_before = ff.env(game), {}
    for seen in (seen for seed in range(5) for seen in decisions(env, seed)):
        state = env.game_state
        table = state.view(state.turn).but(history=(), events=())
        assert seen_before.setdefault(seen["observation"].tobytes(), table) == table


@pytest.mark.parametrize("game", GAMES)
def test_it_draws_the_table_in_frames_of_one_size(game, capsys):
    env = ff.env(game, render_mode="rgb_array")
    frames = [env.render() for number, _ in enumerate(decisions(env, 1)) if number % 15 == 0]
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((640, 820, 3), "uint8")}
    assert not np.array_equal(frames[0], frames[-1])
    ff.env(game, render_mode="human").reset(seed=1)
    assert f"<{game}:" in capsys.readouterr().out


def first_allowed(seen):
    return seen["action_mask"].argmax()


@pytest.mark.compiled
def test_a_policy_is_a_bot_for_a_board_and_a_tournament():
    bot = ff.env(DUEL).unwrapped.bot(first_allowed)
    board = fw.board(DUEL, seats=[bot, "person"], seed=1)
    assert board.state.history[1].move == ff.Move("pass")
    table = ff.tournament(DUEL, [bot, ff.env(DUEL).bot(lambda seen: 70)], games=2)
    assert table[["bot", "faults"]].values.tolist() == [["first_allowed", 0], ["<lambda>", 4]]
    assert "action 70, which the mask forbids" in table.first_fault[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_environment_plays_on_alike(game):
    env = ff.env(game)
    action = first_allowed(next(decisions(env, 3)))
    twin = pickle.loads(pickle.dumps(env))
    for each in env, twin:
        each.step(action)
    assert twin.game_state == env.game_state


def test_it_runs_among_gymnasiums_vector_environments():
    envs = gymnasium.vector.SyncVectorEnv([lambda: ff.env(SOLO)] * 3)
    seen, ends = envs.reset(seed=1)[0], 0
    for _ in range(41):
        seen, _, is_over, *_ = envs.step(seen["action_mask"].argmax(axis=1))
        ends += is_over.sum()
    assert ends == 6


@pytest.mark.parametrize(
    "arguments", [{"production": "table"}, {"reward": "money"}, {"render_mode": "3d"}, {"coins": 3}]
)
def test_a_bad_argument_is_refused(arguments):
    with pytest.raises(ff.OptionError, match="Accepted"):
        ff.env(FURNACE, **arguments)


def test_without_the_extra_the_kit_imports_and_says_what_to_install():
    code = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None); import forsale_furnace as ff; ff.env({!r})"
    for game, package in (SOLO, "gymnasium"), (DUEL, "pettingzoo"):
        ran = subprocess.run([sys.executable, "-c", code.format(game)], capture_output=True, text=True)
        assert f'Run "pip install {package}"' in ran.stderr.splitlines()[-1]
