"""The kernels repeat the rules and `steady`, so they are held to both, move by move and under every option."""

import random

import pytest
from any_options import any_options, choices_of
from furnace_decks import random_options
from hypothesis import given
from hypothesis import strategies as st
from replaying import replay

import forsale_furnace as ff
from forsale_furnace.analysis import rows
from forsale_furnace.analysis.simulation import KERNELS
from forsale_furnace.kernels.batch import BOTS
from forsale_furnace.kernels.furnace.play import batch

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


@pytest.mark.parametrize("game", GAMES)
def test_the_bids_and_the_ledger_are_those_of_the_events(game, monkeypatch):
    monkeypatch.setattr(batch, "_USUAL_ENTRIES", 0)  # so that Furnace's journals outgrow their room
    for seed in range(10):
        rng = random.Random(seed)
        options = random_options(rng) if game == "furnace-solo" else any_options(game, rng.choice)
        bots = [rng.choice(BOTS) for _ in ff.new_game(game).deciders]
        played = ff.simulation(game, bots, games=3, seed=seed, **options)
        ends = [played.final_state(number) for number in range(3)]
        for name in "bids", "ledger":
            expected = [{"game": number} | row for number, end in enumerate(ends) for row in getattr(rows, name)(end)]
            assert getattr(played, name).to_dict("records") == expected


@pytest.mark.parametrize(("game", "name", "value"), CHANGES)
def test_no_option_is_ignored(game, name, value):
    usual, changed = ff.new_game(game), ff.new_game(game, **{name: value})
    seats = ["steady"] * len(usual.deciders)
    before, after = (KERNELS[game].results(start.options, seats, 1, 0, 500).scores for start in (usual, changed))
    differs = (before != after).any(axis=1)
    assert differs.any(), "The kernel plays the same games with this option as without it."
    replay(changed, seats, 1, int(differs.argmax()))
