"""The kernels repeat the rules and `steady`, so they are held to both, move by move and under every option."""

import pytest
from any_options import any_options, choices_of
from hypothesis import given
from hypothesis import strategies as st
from replaying import replay

import forsale_furnace as ff
from forsale_furnace.analysis.simulation import KERNELS
from forsale_furnace.kernels.batch import BOTS

GAMES = [game for game, kernel in KERNELS.items() if kernel]
CHANGES = [
    (game, name, value)
    for game in GAMES
    for name, choices in choices_of(game).items()
    for value in dict.fromkeys([*choices[:3], choices[-1]])
    if str(value) != str(ff.new_game(game).options.named()[name])
]


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data(), seed=st.integers(0, 2**63 - 1), number=st.integers(0, 10**8))
def test_games_replay_on_the_rules(game, data, seed, number):
    start = ff.new_game(game, **any_options(game, lambda choices: data.draw(st.sampled_from(choices))))
    replay(start, [data.draw(st.sampled_from(BOTS)) for _ in start.deciders], seed, number)


@pytest.mark.parametrize(("game", "name", "value"), CHANGES)
def test_no_option_is_ignored(game, name, value):
    usual, changed = ff.new_game(game), ff.new_game(game, **{name: value})
    seats = ["steady"] * len(usual.deciders)
    before, after = (KERNELS[game].results(start.options, seats, 1, 0, 500).scores for start in (usual, changed))
    differs = (before != after).any(axis=1)
    assert differs.any(), "The kernel plays the same games with this option as without it."
    replay(changed, seats, 1, int(differs.argmax()))
