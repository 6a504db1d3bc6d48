"""The Furnace kernels play the readable rules."""

import random
from dataclasses import replace

import numpy as np
import pytest
from furnace_decks import random_options
from replaying import replay

import forsale_furnace as ff
from forsale_furnace.analysis import tables
from forsale_furnace.kernels import rng
from forsale_furnace.kernels.batch import NO_CARD
from forsale_furnace.kernels.furnace.play import batch, experiments
from forsale_furnace.rules.errors import GameError
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import automa

SEED = rng.seed_key("kernel")


def replayed(start, bot, game):
    return replay(start, [bot], SEED, game)


@pytest.mark.parametrize("bot", ["random", "steady", "seasoned"])
def test_games_replay_with_any_deck(bot):
    for game in range(25):
        replayed(ff.new_game("furnace-solo", **random_options(random.Random(f"{bot}{game}"))), bot, game)


def test_random_draws_among_the_legal_moves():
    for game in range(10):
        end = replayed(ff.new_game("furnace-solo", **random_options(random.Random(game))), "random", game)
        decisions = [(at.legal_moves(), turn.move) for at, turn in zip(end.positions(), end.history, strict=False)]
        for number, (legal, move) in enumerate(decision for decision in decisions if decision[0]):
            assert move == legal[rng.below(rng.stream(SEED, game, rng.FIRST_BOT), number, len(legal))]


def test_ties_on_money_are_broken_as_the_rules_say():
    start = ff.new_game("furnace-solo")
    games, _, _ = batch.played(start.options, "steady", SEED, 0, 20_000)
    results = batch.results(start.options, ["steady"], SEED, 0, 20_000)
    tied = results.scores[:, 0] == results.scores[:, 1]
    on_cards_too = tied & (games["player"]["count"] == games["automa"]["count"])
    for which in tied & ~on_cards_too, on_cards_too:
        assert which.any()
        for game in np.flatnonzero(which)[:4].tolist():
            replayed(start, "steady", game)


@pytest.mark.parametrize("game", range(6))
def test_the_books_are_those_of_the_events(game):
    bot = ["random", "steady"][game % 2]
    start = ff.new_game("furnace-solo", **random_options(random.Random(game)))
    state, details = replayed(start, bot, game), batch.details(start.options, [bot], SEED, game, 1)
    for number, seat in enumerate(state.seats):

        def rows(table, seat=seat):
            frame = table(state)
            return frame[frame.seat == seat].drop(columns="seat").to_numpy().tolist()

        assert [row[2:] for row in rows(tables.rounds)] == details.rounds[0, number].tolist()
        cards = [[details.card_names[c], *rest] for c, *rest in details.cards[0, number].tolist() if c != NO_CARD]
        assert rows(tables.cards) == cards
        ledger = details.flows[0, number]
        flows = [[details.steps[s], details.goods[g], *ledger[s, g]] for s, g in np.argwhere(ledger.any(axis=2))]
        assert rows(tables.flows) == flows


def test_different_play_meets_the_same_luck():
    def luck(end):
        """By occasion, since a seat that is skipped rolls no die."""
        turns = zip(end.positions(), end.history, strict=False)
        return {at._chance_key: turn.move for at, turn in turns if turn.move.verb in ("startups", "row", "roll")}

    for game in range(10):
        ends = [replayed(ff.new_game("furnace-solo"), bot, game) for bot in ("random", "steady")]
        one, other = map(luck, ends)
        shared = sorted(one.keys() & other.keys())
        assert ends[0] != ends[1] and len(shared) > 30
        assert [one[occasion] for occasion in shared] == [other[occasion] for occasion in shared]


def test_the_automa_scores_what_other_implementations_report():
    scores = batch.results(ff.new_game("furnace-solo").options, ["random"], SEED, 0, 20_000).scores[:, 1]
    assert (scores.mean(), scores.std()) == pytest.approx((95, 26), abs=1.5)
    assert (scores > 90).mean() == pytest.approx(0.55, abs=0.025)


def test_a_production_at_a_real_table_cannot_be_simulated():
    with pytest.raises(GameError, match="table"):
        batch.results(ff.new_game("furnace-solo", production="table").options, ["steady"], SEED, 0, 1)


def automa_money(state, gift, turn, spot):
    """The automa's productions of a finished game again, on the readable rules, with one more company."""
    log = [event for event in state.log if event.seat == "automa"]
    twin = replace(state, automa=state.positions()[1].automa, marker=None)
    for number in range(1, 5):
        won = [event.card for event in log if event.kind == "win-company" and event.round == number]
        if number == turn:
            won.insert(spot(len(won) + 1), gift)
        gained = sum(e.gained.resources for e in log if e.kind == "compensate" and e.round == number)
        twin = twin.with_firm("automa", cards=(*twin.automa.cards, *won), stock=twin.automa.stock + Goods(mixed=gained))
        twin = automa.produce(twin)
    return twin.scores["automa"]


def test_a_gift_gains_what_the_readable_automa_gains():
    start = ff.new_game("furnace-solo")
    state, gifts = replayed(start, "steady", 0), experiments.gifts(start.options, "steady", SEED, 0, 1)
    luck = rng.stream(SEED, 0, rng.FIRST_BOT + 1)
    for company, (pairs, gains, _) in zip(start.deck.companies, gifts.swapaxes(1, 2), strict=True):
        if company in state.player.cards + state.automa.cards:
            assert not pairs.any()
            continue
        money = [automa_money(state, company, t + 1, lambda n, t=t: rng.below(luck, t, n)) for t in range(4)]
        assert (gains + state.scores["automa"]).tolist() == money
    assert gifts[..., 1].max() > 0
