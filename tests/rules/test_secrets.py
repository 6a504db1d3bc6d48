"""Filling in what a view hides."""

import random

import pytest

import forsale_furnace as ff


def second_seat(game, first_card):
    state, bot = ff.new_game(game), ff.bot("steady")
    while state.awaits != "play":
        state = state.play(state.seeded_chance(1) if state.to_move == "chance" else bot.choose(state))
    return state.play(state.legal_moves()[first_card])


@pytest.mark.parametrize("game", ["forsale-duel", "forsale-base"])
def test_sampled_secrets_make_a_whole_game_that_does_not_depend_on_the_true_one(game):
    truths = [second_seat(game, place) for place in (0, -1)]
    drawn = [[truth.view("p2").sample_secrets(random.Random(seed)) for seed in range(80)] for truth in truths]
    assert drawn[0] == drawn[1]
    assert {state.holding("p1").played for state in drawn[0]} == set(truths[0].holding("p1").hand)
    for state in drawn[0][:5]:
        assert ff.read_record(ff.write_record(state)) == state and state.view("p2") == truths[0].view("p2")
    assert truths[0].view("p1").sample_secrets(random.Random(1)) == truths[0]


def test_a_view_that_cannot_be_played_on_says_what_to_do():
    view = second_seat("forsale-duel", 0).view("p2")
    with pytest.raises(ff.GameError, match="sample_secrets"):
        view.play(view.legal_moves()[0])
    with pytest.raises(ff.GameError, match=r"random\.Random"):
        view.sample_secrets(1)
