"""The tables of one game agree with the states that they describe."""

import random
from pathlib import Path

import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.analysis import tables

CASES = {path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parents[1] / "cases").glob("*.txt")}
TABLES = [getattr(tables, name) for name in tables.__all__]


def at_the_table(seed):
    """A game of Furnace whose player produced beside a real box, up to the counting of money."""
    rng, state = random.Random(seed), ff.new_game("furnace-solo", production="table")
    while state.awaits != "money":
        state = state.play(state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves()))
    return state


@pytest.mark.parametrize("name", sorted(CASES))
def test_the_tables_add_up_to_what_each_seat_holds_at_any_point(name):
    positions = ff.read_record(CASES[name]).positions()
    for state in [*positions[::17], positions[-1]]:
        flows, rounds = tables.flows(state), tables.rounds(state)
        held = (flows.gained - flows.paid).groupby([flows.seat, flows.goods]).sum()
        ledger = tables.ledger(state)
        by_kind = ledger.groupby(["seat", "goods"])
        assert by_kind.amount.sum().to_dict() == held.to_dict()
        assert ledger.stock.tolist() == by_kind.amount.cumsum().tolist()
        for seat, score in state.scores.items():
            assert held.get((seat, "money"), 0) == score
            assert rounds.empty or rounds[rounds.seat == seat].score.iloc[-1] == score
            if state.game == "furnace-solo":
                assert {kind: n for (who, kind), n in held.items() if who == seat and n} == dict(
                    state.firm(seat).stock.items()
                )
                cards = tables.cards(state).query("seat == @seat")
                assert (tuple(cards.card), cards.income.sum()) == (state.firm(seat).cards, score)


@pytest.mark.parametrize("name", ["solo-win", "duel", "base-4", "furnace-plain"])
def test_a_game_with_no_move_has_the_columns_and_types_of_a_whole_one(name):
    state = ff.read_record(CASES[name])
    for table in TABLES:
        assert table(state.positions()[0]).dtypes.to_dict() == table(state).dtypes.to_dict()
        pd.testing.assert_frame_equal(table(CASES[name]), table(state))


def test_no_table_shows_a_secret_sale():
    state = next(s for s in ff.read_record(CASES["duel"]).positions() if s.awaits == "play")
    one, other = (state.play(move) for move in state.legal_moves()[:2])
    for table in TABLES:
        pd.testing.assert_frame_equal(table(one), table(other))
        pd.testing.assert_frame_equal(table(one.view("p2")), table(other))


def test_solo_bids_follow_the_dummy():
    moves = "deal 4 17 28\nhigh\ndeal 1 2 3\nlow\ndeal 5 6 7\nmiddle"
    assert tables.bids(f"game forsale-solo\n{moves}").to_numpy().tolist() == [
        [1, "player", 3, "high", 28, 4, 12],
        [2, "player", 4, "low", 1, 0, 12],
        [3, "player", 3, "middle", 6, 3, 9],
    ]


def test_an_auction_is_a_ladder_of_bids():
    bids = tables.bids("game forsale-duel\ndeal 4 17\nbid 3\nbid 4\npass")
    assert bids.drop(columns="card").to_numpy().tolist() == [
        [1, "p1", 3, "bid", 0, 13],
        [1, "p2", 4, "bid", 0, 13],
        [1, "p1", 3, "pass", 2, 13],
        [1, "p2", 4, "win", 4, 13],
    ]
    assert bids.card.dropna().tolist() == [4, 17]


@pytest.mark.parametrize("name", sorted(name for name in CASES if "furnace" in name))
def test_each_disc_has_its_fate(name):
    state = ff.read_record(CASES[name])
    bids = tables.bids(state)
    assert (bids.outcome == "won").groupby(bids.card).sum().eq(1).all()
    assert set(bids[bids.outcome == "lost"].seat) <= {"dummy"}
    assert "open" not in set(bids.outcome)
    for seat in state.seats:
        assert set(bids.query("seat == @seat and outcome == 'won'").card) == set(state.firm(seat).cards[1:])
    bidding = next(s for s in state.positions() if s.awaits == "bid")
    assert list(tables.bids(bidding).outcome) == ["open", "open"]


def test_events_carry_their_move_and_sentence():
    events = tables.events("game forsale-solo\ndeal 4 17 28\nhigh")
    assert events.ply.tolist() == [-1, -1, 0, 1, 1, 1, 1]
    bought = events[events.kind == "buy"].iloc[0]
    assert (bought.rule, bought.card, bought.income) == ("solo.buy-high", 28, -4)
    assert "28" in bought.text


def test_money_counted_at_a_real_table_enters_in_the_last_round():
    state = at_the_table(1).play("money 61")
    assert tables.rounds(state).query("seat == 'player'").income.tolist() == [0, 0, 0, 61]
    assert tables.flows(state).query("seat == 'player'").to_numpy().tolist() == [["player", "count", "money", 0, 61]]
    ledger = tables.ledger(state).query("seat == 'player'")
    assert ledger[["round", "goods", "amount", "stock", "cause"]].to_numpy().tolist() == [[4, "money", 61, 61, "count"]]


def test_the_ledger_has_a_row_for_each_kind_and_none_for_nothing():
    ledger = tables.ledger(ff.new_game("furnace-solo", head_start=-5).play("startups S1 S2"))
    assert ledger[["seat", "goods", "amount"]].to_numpy().tolist() == [
        ["player", "coal", 1],
        ["player", "iron", 1],
        ["automa", "mixed", ff.new_game("furnace-solo").deck["S2"].start.resources],
        ["automa", "money", 5],
    ]
    assert tables.ledger("game forsale-solo\ndeal 4 17 28\nlow").cause.tolist() == ["start"]


def test_what_is_not_a_game_is_refused():
    with pytest.raises(ff.GameError, match="not DataFrame"):
        tables.rounds(pd.DataFrame())
