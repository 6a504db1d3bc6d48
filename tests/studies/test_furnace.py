"""The experiments on the automa, held to the readable rules."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.analysis import intervals
from forsale_furnace.bots.entrants import entrant
from forsale_furnace.kernels.furnace.play import experiments
from forsale_furnace.kernels.rng import seed_key
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.studies.furnace import disc_odds, income, twins, what_if
from forsale_furnace.studies.furnace.income import Sample

OPTIONS = [{}, {"capitalists": "player", "automa_clash": "slide", "shortfall": "skip", "marker": "after"}]
OPTIONS[1] |= {"upgrade_price": 5, "automa_compensation": "printed"}


def sample(bot="steady", games=5000, seed=1, **options):
    return Sample(ff.new_game("furnace-solo", **options).options, bot, games, seed)


def states(bot, games, seed=1, **options):
    played = ff.simulation("furnace-solo", bot, games, seed, **options)
    return [ff.read_record(played.record(number)) for number in range(games)]


def test_the_books_are_those_of_a_simulation():
    played, these = ff.simulation("furnace-solo", "random", 1500, 4), sample("random", 1500, 4)
    books = income.income_of(these)
    assert books.money.tolist() == played.games[["score_player", "score_automa"]].to_numpy().tolist()
    assert books.won.tolist() == (played.games.winner == "player").tolist()
    bands = income.income_bands(books.running, 0.5, cumulative=False).set_index(["seat", "round"]).sort_index()
    incomes = played.rounds.groupby(["seat", "round"]).income
    assert np.allclose(bands.value, incomes.mean()) and np.allclose(bands.band_high, incomes.quantile(0.75))
    ledger, totals = income.mean_flows(these)
    means = played.flows.groupby(["seat", "step", "goods"])[["paid", "gained"]].sum() / 1500
    assert np.allclose(ledger.set_index(["seat", "step", "goods"]).sort_index(), means)
    spent = ledger.query("seat == 'player' and goods != 'money'").paid.sum()
    assert totals["player", "gathered"].value == pytest.approx(spent + totals["player", "left"].value)


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("bot", ["random", "steady"])
def test_swapped_rules_give_the_same_money_in_the_kernel_and_on_the_readable_rules(bot, options):
    swap = twins.swap(sample(bot, 6, **options))
    for number, state in enumerate(states(bot, 6, **options)):
        twin = twins.replay(state, swap=True)
        money = {seat: sum(e.gained.money for e in twin if e.seat == seat) for seat in state.seats}
        scores = state.scores
        assert swap.money[number].tolist() == [[scores["player"], money["automa"]], [money["player"], scores["automa"]]]
        by_card = twins.same_cards(state).iloc[:-1, :0:-1].to_numpy()
        assert swap.earned[number, : len(by_card)].tolist() == by_card.tolist()


def test_a_twin_with_no_change_is_the_game_itself():
    for state in states("steady", 5):
        assert [e for e in twins.replay(state) if e.gained] == [
            e for e in state.log if e.gained and e.kind != "capitalist"
        ]


def test_a_gift_changes_nothing_before_its_round():
    (state,) = states("steady", 1)
    card = next(card for card in ("C15", "C06", "C32") if card not in state.player.cards + state.automa.cards)
    table = twins.with_card(state, card.lower(), round=3)
    assert table.loc["gain"].tolist()[:2] == [0, 0] and table.loc["gain"].any()
    assert table.loc["as played", "all"] == state.scores["automa"]
    with pytest.raises(ff.GameError, match="neither seat took"):
        twins.with_card(state, state.automa.cards[1])
    with pytest.raises(ff.GameError, match="1 to 4"):
        twins.with_card(state, card, round=5)
    with pytest.raises(ff.GameError, match="finished game"):
        twins.same_cards(ff.new_game("furnace-solo"))


@pytest.mark.parametrize("options", OPTIONS)
def test_the_fates_of_discs_are_those_of_the_readable_rules(options):
    noted = experiments.first_auctions(sample(**options).options, "steady", seed_key(1), 0, 8)
    for fates, state in zip(noted, states("steady", 8, **options), strict=True):
        bids = ff.tables.bids(state).query("round == 1").reset_index()
        expected = [
            [bid.disc, int((bids[: bid.Index].query("slot == @bid.slot").disc < bid.disc).all()), bid.outcome == "won"]
            for bid in bids[bids.seat == "player"].itertuples()
        ]
        assert fates[fates[:, 0] > 0].tolist() == expected


def test_an_exact_chance_that_can_be_counted_by_hand():
    # The dummy has its 4 left and has bid on slots 1 to 3, so rolls 1 to 4 take it to slot 4. The automa has its 1.
    lines = ["game furnace-solo", "set capitalists none", "startups S1 S2", "row C01 C02 C03 C04 C05 C06"]
    lines += ["roll 1", "roll 1", "draw 4", "bid 4 on 2", "roll 2", "roll 2", "draw 3", "bid 3 on 1"]
    state = ff.read_record("\n".join([*lines, "roll 3", "roll 3", "draw 2"]))
    chances = {slot: disc_odds.exact_chance(state, ff.Move("bid", (2, slot)), 100) for slot in (4, 5, 6)}
    assert chances == {4: Fraction(2, 6), 5: Fraction(5, 6), 6: Fraction(5, 6)}
    assert disc_odds.exact_chance(state, ff.Move("bid", (2, 4)), 3) is None


def test_a_bid_wins_if_an_unbound_player_gets_the_card_with_any_disc():
    lines = ["game furnace-solo", "set capitalists player", "startups S1 S2", "capitalists unbound"]
    lines += ["row C01 C02 C03 C04 C05 C06", "roll 1", "roll 2", "draw 4", "bid 4 on 3", "roll 2", "roll 1", "draw 3"]
    state = ff.read_record("\n".join([*lines, "bid 3 on 4", "roll 5", "roll 6", "draw 2"]))
    under_my_4 = ff.Move("bid", (2, 3))
    assert disc_odds.exact_chance(state, under_my_4, 1000) == 1
    assert disc_odds.simulated_chances(state, 200, 1).set_index(["disc", "slot"]).value[2, 3] == 1
    chart = fw.explore.disc_odds(state, bid=3, games=200).chart
    assert "You are Unbound" in chart.description
    assert not fw.explore.disc_odds(games=200)._positions[0].player.capitalist


@pytest.mark.parametrize("options", OPTIONS)
def test_the_kernel_follows_a_users_bot_move_for_move(options):
    bot = entrant(lambda view, rng: str(rng.choice(view.legal_moves())).upper())
    played, these = ff.simulation("furnace-solo", bot, 25, 3, **options), sample(bot, 25, 3, **options)
    assert [ff.write_record(these.end(game)) for game in range(25)] == list(map(played.record, range(25)))
    assert income.income_of(these).money.tolist() == played.games.filter(like="score").to_numpy().tolist()


@pytest.mark.parametrize("options", OPTIONS)
def test_exact_chances_agree_with_simulation_under_every_capitalist(options):
    open_bids, capitalists = 0, set()
    for number, state in enumerate(states("random", 14, **options)):
        capitalists |= {state.player.capitalist, state.automa.capitalist}
        for position in [at for at in state.positions()[:24] if at.awaits == "bid"][2 if number else 1 :]:
            simulated = disc_odds.simulated_chances(position, 4000, 1)
            for move, rate in zip(position.legal_moves(), simulated.value, strict=True):
                exact = float(disc_odds.exact_chance(position, move, 50_000))
                assert abs(rate - exact) <= 4.5 * (exact * (1 - exact) / 4000) ** 0.5
                open_bids += 0 < exact < 1
    assert open_bids > 20 and {"unbound", "extra-disc"} <= capitalists


def test_a_what_if_is_the_difference_between_two_simulations():
    def money(**options):
        return ff.simulate("furnace-solo", "steady", 800, 1, **options).score_automa

    rulings = what_if.rulings(sample(games=800, marker="after")).query("measure == 'automa'").set_index("ruling")
    expected = intervals.mean(money(marker="on") - money(marker="after"))
    assert rulings.loc["marker", ["becomes", "value", "low"]].tolist() == ["on", *expected[:2]]
    table = what_if.capitalists(sample(games=800)).query("holder == measure == 'automa'").set_index("capitalist")
    assert table.value["any"] == pytest.approx((money() - money(capitalists="player")).mean())
    assert table.games.drop([what_if.ANY, what_if.BUT_UNBOUND]).sum() == 800


def test_other_readings_come_from_the_notes():
    deck = standard_deck()
    others = what_if.other_readings(deck)
    assert list(others) == [card.id for card in deck.cards if card.note.startswith("disputed")]
    assert (str(others["C04"].compensation), str(others["C04"].upgraded[0])) == ("2 coal", "1 oil -> 4 money")
    one = what_if.other_deck(cards=["c08"])
    assert [card.id for card in deck.cards if card != one[card.id]] == ["C08"]
    assert what_if.other_readings(what_if.other_deck()) == {}
    vague = replace(deck, cards=tuple(card._replace(note="disputed: basic may be wrong") for card in deck.cards))
    assert what_if.other_readings(vague) == {}
    with pytest.raises(ff.DeckError, match="C04"):
        what_if.other_deck(cards=["C01"])
