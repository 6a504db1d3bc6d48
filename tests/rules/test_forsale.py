"""For Sale: the worked examples, each rule's edges, and mistakes that other implementations have made."""

from dataclasses import replace

import pytest

import forsale_furnace as ff
from forsale_furnace.rules.forsale.state import Holding


def played(game, *moves, **options):
    state = ff.new_game(game, **options)
    for move in moves:
        state = state.play(move)
    return state


def selling(game, *hands, round=1, coins=(0, 0, 0)):
    holdings = tuple(Holding(purse, hand) for purse, hand in zip(coins, hands, strict=False))
    return replace(ff.new_game(game), phase="selling", awaits="cheques", round=round, holdings=holdings)


@pytest.mark.parametrize(("players", "coins", "rounds"), [(3, 18, 8), (4, 18, 7), (5, 14, 6), (6, 14, 5)])
def test_base_setup(players, coins, rounds):
    state = ff.new_game("forsale-base", players=players)
    assert (list(state.scores.values()), state.rounds) == ([coins] * players, rounds)


@pytest.mark.parametrize(("bid", "refund", "left"), [(3, "down", 16), (3, "up", 17), (4, "down", 16), (1, "down", 17)])
def test_passing_gives_half_back_and_creates_no_money(bid, refund, left):
    state = played("forsale-base", "deal 4 17 28", f"bid {bid}", "bid 5", "bid 6", "pass", refund=refund)
    assert state.holding("p1") == Holding(left, (4,), passed=True)


def test_the_opener_may_pass_and_the_last_seat_in_pays_nothing_without_a_bid():
    state = played("forsale-base", "deal 4 17 28", "pass", "pass")
    assert state.holdings == (Holding(18, (4,)), Holding(18, (17,)), Holding(18, (28,)))


def test_the_winner_pays_in_full_and_opens_the_next_auction():
    state = played("forsale-base", "deal 4 17 28", "bid 1", "bid 5", "pass", "pass", "deal 1 2 3")
    assert (state.to_move, state.holding("p2")) == ("p2", Holding(13, (28,)))


def test_a_seat_that_passed_gets_no_further_turn():
    assert played("forsale-base", "deal 4 17 28", "pass", "bid 1", "bid 2").to_move == "p2"


def test_cards_are_ordered_as_numbers():
    assert played("forsale-duel", "deal 10 9", "pass").holding("p1").hand == (9,)


def test_bids_run_from_above_the_highest_to_all_coins():
    state = played("forsale-duel", "deal 1 2", "bid 20")
    assert list(map(str, state.legal_moves())) == ["pass", "bid 21", "bid 22"]


def test_scores_count_coins_left_and_on_bid():
    assert played("forsale-duel", "deal 1 2", "bid 5").scores == {"p1": 22, "p2": 22}
    end = selling("forsale-duel", (9,), (5,), round=9, coins=(0, 3)).play("cheques 0 7 8").play("play 9").play("play 5")
    assert (end.scores, end.winner) == ({"p1": 8, "p2": 10}, "p2")


@pytest.mark.parametrize(("coins", "cheques", "winner"), [((0, 1), "0 7 8", "p2"), ((2, 2), "0 7 7", "draw")])
def test_a_tie_goes_to_the_most_coins(coins, cheques, winner):
    state = selling("forsale-duel", (9,), (5,), round=9, coins=coins)
    assert state.play(f"cheques {cheques}").play("play 9").play("play 5").winner == winner


def test_a_secret_choice_shows_in_no_other_view():
    start = selling("forsale-base", (3, 20), (9, 10), (1, 30)).play("cheques 0 7 12")
    one, other = start.play("play 3"), start.play("play 20")
    for seat in ("p2", "p3", None):
        assert one.view(seat) == other.view(seat)
    assert one.view("p1") == one != other
    assert (repr(one), one._repr_html_(), one.log) == (repr(other), other._repr_html_(), other.log)


def test_a_sale_cannot_be_settled_on_a_view():
    view = selling("forsale-duel", (3,), (9,)).play("cheques 0 7 12").play("play 3").view("p2")
    with pytest.raises(ff.GameError, match="hides"):
        view.play("play 9")


def test_the_duel_discards_the_lowest_cheque():
    assert selling("forsale-duel", (3,), (9,)).play("cheques 12 0 7").cheques == (7, 12)


@pytest.mark.parametrize(
    ("choice", "mine", "dummys", "coins", "bid"),
    [("high", 28, 17, 12, 4), ("middle", 17, 28, 13, 3), ("low", 4, 28, 16, 2)],
)
def test_solo_buying(choice, mine, dummys, coins, bid):
    state = played("forsale-solo", "deal 28 4 17", choice)
    assert (state.holdings, state.bid) == ((Holding(coins, (mine,)), Holding(0, (dummys,))), bid)
    assert {event.rule for event in state.events} == {f"solo.buy-{choice}"}


@pytest.mark.parametrize("floor", [0, 1])
def test_the_solo_bid_stops_at_the_floor(floor):
    state = played("forsale-solo", "deal 1 2 3", "low", "deal 4 5 6", opening_bid=floor, bid_floor=floor)
    assert state.bid == state.price("middle") == floor


@pytest.mark.parametrize(
    ("card", "cheques", "deck"), [(25, (12, 7), (2, 20)), (15, (7, 12), (2, 10)), (5, (0, 12), (2, 5))]
)
def test_solo_selling(card, cheques, deck):
    state = selling("forsale-solo", (5, 15, 25), (2, 10, 20))
    state = state.play("cheques 0 7 12").play(f"play {card}").play("flip 20 10")
    assert (tuple(state.scores.values()), state.holding("dummy").hand) == (cheques, deck)
    assert card not in state.holding("player").hand


@pytest.mark.parametrize(("card", "scores", "winner"), [(25, (17, 7), "player"), (5, (12, 12), "dummy")])
def test_the_last_solo_sale_and_the_tie(card, scores, winner):
    state = selling("forsale-solo", (card,), (10,), round=10, coins=(5, 0))
    state = state.play("cheques 0 7 12").play(f"play {card}").play("flip 10")
    assert (tuple(state.scores.values()), state.winner) == (scores, winner)


@pytest.mark.parametrize(
    ("game", "before", "move", "words"),
    [
        ("forsale-solo", ["deal 1 2 3"], "high", ["solo.afford", "costs 4", "middle or low"]),
        ("forsale-solo", [], "high", ["waiting", "deal"]),
        ("forsale-solo", [], "deal 1 2", ["3 cards"]),
        ("forsale-solo", [], "deal 1 1 2", ["property 1", "more often"]),
        ("forsale-solo", [], "deal 1 2 31", ["no property 31"]),
        ("forsale-solo", ["deal 1 2 3", "low"], "deal 3 4 5", ["property 3"]),
        ("forsale-solo", ["deal 1 2 3"], "hihg", ['"high"']),
        ("forsale-solo", ["deal 1 2 3"], None, ["not a move"]),
        ("forsale-duel", ["deal 1 2"], "bid 0", ["base.bid", "at least 1"]),
        ("forsale-duel", ["deal 1 2"], "bid 23", ["base.bid", "22 coins", "bid 22"]),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(game, before, move, words):
    options = {"coins": 3} if game == "forsale-solo" else {}
    state = played(game, *before, **options)
    with pytest.raises(ff.IllegalMove) as refusal:
        state.play(move)
    assert [word for word in [*words, "Accepted"] if word not in str(refusal.value)] == []
    assert state == played(game, *before, **options)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("forsale-sollo", {}, "forsale-solo"),
        ("forsale-solo", {"coins": 41}, "0 to 40"),
        ("forsale-solo", {"coins": True}, "0 to 40"),
        ("forsale-solo", {"bid_flor": 1}, 'mean "bid-floor"'),
        ("forsale-solo", {"opening_bid": 0, "bid_floor": 1}, "1 to 10"),
        ("forsale-duel", {"players": 2}, "no option"),
        ("forsale-base", {"players": 2}, "3, 4, 5 or 6"),
    ],
)
def test_a_bad_option_says_what_would_do(game, options, words):
    with pytest.raises(ff.OptionError, match=words):
        ff.new_game(game, **options)
