"""What the notebooks of analysis say in words, held to the games behind their charts. nbval holds their outputs."""

import re
from itertools import combinations
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.analysis import comparison, intervals
from forsale_furnace.art.furnace.faces import in_brief
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.studies import habits
from forsale_furnace.studies.forsale import duel_ending, economics
from forsale_furnace.studies.furnace import disc_odds, income, starving, twins, wealth, what_if
from forsale_furnace.studies.furnace.income import Sample
from forsale_furnace.studies.results import EXPERT_LEVELS, RULES_OF_THUMB, expert_rates, read_results
from forsale_widgets.explorers.exercises import TASKS

SOLO, DUEL, FURNACE = "forsale-solo", "forsale-duel", "furnace-solo"
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def code_of(number):
    (path,) = NOTEBOOKS.glob(f"{number}-*.ipynb")
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")


def sample(bot="seasoned", games=5000, seed=1, **options):
    return Sample(ff.new_game(FURNACE, **options).options, bot, games, seed)


def recorded(table):
    return pd.DataFrame(read_results(RULES_OF_THUMB, table))


def test_every_exercise_is_set_once():
    code = "\n".join(map(code_of, (20, 21, 22, 24)))
    assert sorted(re.findall(r'exercise\("(.*?)"\)', code)) == sorted(TASKS)


def test_the_courses_example_game_is_typical():
    names = {"ff": ff}
    exec(re.search(r"game, bot = .*\n.*\n.*", code_of("09"))[0], names)
    game, played = names["game"], ff.simulation(FURNACE, "steady", 1000, 1)
    flows = pd.concat([played.flows, ff.tables.flows(game).assign(game=1000)])
    pieces = flows.query("goods != 'money' and step in ('compensation', 'extraction', 'sale')")
    table = pieces.assign(n=pieces.gained + pieces.paid).pivot_table("n", "game", ["seat", "step"], "sum", 0)
    for seat, score in game.scores.items():
        table[seat, "score"] = [*played.games[f"score_{seat}"], score]
    assert table.rank(pct=True).loc[1000].between(0.25, 0.75).all()
    assert 1.8 < table["automa", "extraction"][1000] / table["player", "extraction"][1000] < 2.2


class TestWhyTheAutomaIsRich:
    usual = sample()

    def test_the_opening_answer(self):
        mean = wealth.parts_of_score(self.usual).mean()
        assert mean.cards + 20 < mean.player < mean.automa and mean.rules > 5 * mean.capitalist > 0
        assert income.income_of(self.usual).won.mean() < 0.45

    def test_the_start_up_that_pays_least_for_a_resource_is_the_gentlest(self):
        shown, table = (wealth.wins_by_startup(sample(games=games)) for games in (5000, 20_000))
        for rates in shown, table:
            assert (rates.card[0], rates.card[4]) == ("S1", "S2") and 0.08 < rates.value[0] - rates.value[4] < 0.125
        assert shown.low[0] < shown.high[1]
        deck = standard_deck()
        prices = [twins.best_price(deck[card]) for card in table.card]
        assert (prices[0], prices[4]) == (min(prices), max(prices)) == (1, 4) and table.low[0] > table.high[1:].max()
        assert [in_brief(deck[card]) for card in ("S1", "S2")] == ["S1 (2 coal → 2 ×2)", "S2 (1 oil → 4)"]

    def test_seasoned_feeds_it_more_than_the_dummy_does_and_steady_less(self):
        good, poor = (wealth.compensation_by_winner(sample(bot, 1000)) for bot in ("seasoned", "steady"))
        assert intervals.mean(good.player - good.dummy).low > 0 > intervals.mean(poor.player - poor.dummy).high

    def test_the_example_game_is_typical_and_has_no_capitalists(self):
        code, names = code_of(20), {"ff": ff}
        exec(re.search(r"played = .*\ngame = .*", code)[0], names)
        played, state = names["played"], ff.read_record(names["game"])
        number = int(re.search(r"played.record\((\d+)\)", code)[1])
        assert (state.player.capitalist, state.automa.capitalist) == (None, None)
        pieces = played.flows.query("goods != 'money' and step in ('compensation', 'extraction', 'sale')")
        for table in (
            played.games.filter(like="score"),
            played.rounds.pivot_table("income", "game", ["seat", "round"]),
            pieces.assign(n=pieces.gained + pieces.paid).pivot_table("n", "game", ["seat", "step"], "sum", 0),
            played.cards.pivot_table("round", "game", "seat", "count"),
        ):
            assert ((table.loc[number] - table.mean()).abs() < table.std()).all()
        assert twins.with_card(state, "C15").loc["gain", "all"] > 0

    def test_scores(self):
        weak, steady = (income.income_of(sample(bot)).money for bot in ("random", "steady"))
        assert all(0.45 < (money[:, 1] > 90).mean() < 0.6 for money in (weak, steady))
        assert 2 < steady[:, 0].mean() / weak[:, 0].mean() < 2.6
        assert abs(steady[:, 1].mean() - weak[:, 1].mean()) < 4
        seasoned, expert = income.income_of(self.usual).money, income.stored_expert(self.usual.options).running[..., -1]
        assert expert[:, 1].mean() + 10 < seasoned[:, 1].mean() < steady[:, 1].mean() - 5

    def test_income_climbs_by_equal_steps(self):
        player, automa = np.diff(income.income_of(self.usual).running.mean(axis=0), prepend=0)
        assert automa[1] > player[1] + 3 and abs(automa[2] - player[2]) < 1 and automa[3] < player[3]
        assert (
            automa[0] > 2 * player[0] and np.ptp(np.diff(automa)) < 1 and 0.62 < automa[2:].sum() / automa.sum() < 0.71
        )

    def test_the_expert_earns_late_and_wins_from_behind(self):
        running = income.stored_expert(self.usual.options).running
        (player, automa), usual = np.diff(running.mean(axis=0), prepend=0), income.income_of(self.usual).running
        assert player[0] < automa[0] and player[3] > 2 * player[1] and player[3] > 1.5 * automa[3]
        assert np.ptp(automa) < 0.8 * np.ptp(np.diff(usual.mean(axis=0)[1], prepend=0))
        behind = running[running[:, 0, 1] < running[:, 1, 1]]
        assert len(behind) > 100 and (behind[:, 0, 3] > behind[:, 1, 3]).mean() > 0.75

    def test_it_sells_more_and_gathers_less(self):
        mean = {key: estimate.value for key, estimate in income.mean_flows(self.usual).totals.items()}
        ratio = {name: mean["automa", name] / mean["player", name] for name in ("gathered", "sold", "left")}
        assert ratio["gathered"] < 1 < ratio["sold"] and ratio["left"] < 1

    def test_the_rules_matter_more_than_the_cards(self):
        swap = twins.swap(self.usual)
        (mine, theirs), (as_player, own) = swap.money.mean(axis=0)
        assert 0.55 < as_player / own < 0.65 and 1.55 < theirs / mine < 1.65 and as_player < mine and own < theirs
        sales = twins.earnings_by_sale(self.usual, swap).pivot(index="sells", columns="rules", values="value")
        ratio = sales.automa / sales.player
        assert 0.9 < ratio["2 coal → 2 ×2"] < 1.1 and all(ratio[ratio.index.str.contains("(?:oil|token).*×")] > 1.7)
        expert = np.mean([twins.swap_for_the_expert(self.usual, number)[1] for number in range(40)])
        seasoned, automa = swap.money[:40, 1].mean(axis=0)
        assert 0.28 < (expert - seasoned) / (automa - seasoned) < 0.39

    def test_devils_pay_well_for_each_resource(self):
        table, deck = twins.devil_cards(self.usual), standard_deck()
        first, last = (table[table["round"] == number].set_index("card") for number in (1, 4))
        assert (first.price[:10] >= 3).all() and (first.price[-5:] < 2).all() and (first.high < 0).sum() == 3
        assert (last.value[first.index[:10]] < first.value[:10] / 2).all()
        for card in first.index[:5]:
            assert deck[card].basic[0].is_extraction and deck[card].upgraded[0].limit > 1

        idle = [card for card in first.index[first.price == 0] if abs(first.value[card]) < 2]
        assert len(idle) == 4 and all(sum(e.is_extraction for e in deck[card].effects(True)) < 2 for card in idle)

    def test_the_first_two_devils_are_sure_and_the_next_change_places(self):
        tables = [twins.devil_cards(sample(seed=seed)).query("round == 1") for seed in range(1, 5)]
        assert len({tuple(table.card[:2]) for table in tables}) == 1 < len({tuple(table.card[2:5]) for table in tables})
        gaps, reach = -np.diff(tables[0].value[:5]), 1.63 * (tables[0].high - tables[0].value).to_numpy()[:5]
        assert (gaps > reach[:-1] + reach[1:]).tolist() == [True, True, False, False]

    def test_discs(self):
        chance = disc_odds.fates(sample("random", 20_000)).set_index(["disc", "turn"]).value
        assert (chance[4][1:] == 1).all() and 0.45 < chance[3, 1] < 0.55 and 0.85 < chance[1, 4] < 0.9
        assert all(chance[disc].drop(0).is_monotonic_increasing for disc in (1, 2, 3))
        assert (disc_odds.fates(sample("random", 2000, capitalists="none")).query("turn == 4").value == 1).all()

    def test_capitalists_and_rulings(self):
        table = what_if.capitalists(self.usual).query("holder == measure").set_index(["holder", "capitalist"])
        worth = table.value["automa"]
        assert worth["rerun"] == worth["iron-upgrade"] == 0 and 4 < worth["any"] < 6 and -5 < worth["unbound"] < -2
        assert 8 < worth["bonus"] < 18 and 8 < worth["extra-disc"] < 18
        assert what_if.rulings(self.usual).value.abs().max() < 2

    def test_disputed_cards(self):
        table, (now, then) = what_if.disputed(sample("seasoned", 2000), what_if.other_readings(standard_deck()))
        other = table.set_index("answer").other
        assert -6 < table.value[0] < 0 and 1 / 3 < other["Worth of its rules"] / other["Automa's money"] < 0.45
        assert set(now) == set(then) and other["Gain from C21"] < -5 and 0 < other["Gain from C10"] < 2.5

    def test_more_companies_help_only_up_to_a_point(self):
        played = ff.simulation(FURNACE, "seasoned", 5000, 1, capitalists="none")
        won = played.cards.query("seat == 'automa' and round > 0").groupby("game").size().clip(5, 9)
        money = played.games.score_automa.groupby(won).mean()
        compensation = played.flows.query("seat == 'automa' and step == 'compensation'").set_index("game").gained
        assert money[5] + 3 < money.max() and money[9] < money[7] + 1
        assert compensation.groupby(won).mean().is_monotonic_decreasing
        companies = played.cards.seat.value_counts()
        assert companies["automa"] < companies["player"] and (played.games.winner == "automa").mean() > 0.5


class TestTheEconomicsOfForSale:
    def test_habits_and_bots_move_the_bid(self):
        high, low, steady, seasoned = (
            economics.play(SOLO, player, 5000, 1) for player in ("always high", "always low", "steady", "seasoned")
        )
        assert (high.choice[:, 3:7] == 0).all() and (low.bid[:, 3:] == 0).all() and not low.paid.any()
        assert steady.bid.mean() > seasoned.bid.mean() and steady.paid.sum() > seasoned.paid.sum()
        assert steady.win_rate.high < seasoned.win_rate.low

    def test_the_expert_presses_the_bid_down_and_then_lets_it_rise(self):
        bids = economics.play(SOLO, "expert", 50, 1).bid
        assert bids[:, 3:7].mean() < 1.5 and intervals.mean(bids[:, 9] - bids[:, 5]).low > 0

    def test_a_dear_card_costs_early_and_pays_in_the_last_round(self):
        costs = economics.purchase_costs(5000, 1, "seasoned").set_index(["round", "choice"])
        first, last = costs.loc[1], costs.loc[10]
        assert (first.lead_high < 0).all() and (first.later_low > 0).all() and (first.cheques_high < 0).all()
        assert last.lead_low["high"] > 2

    def test_only_a_top_card_lowers_the_dummys_cheque(self):
        values = economics.sale_values(economics.play(SOLO, "seasoned", 5000, 1), 1).set_index("property")
        assert values.cheque[17] > values.cheque[1] + 3
        assert values.rival[2:18].min() > values.rival[1] - 0.5
        assert values.rival[30] < values.rival[1] - 3

    def test_numbers_tell_more_between_experts(self):
        expert, seasoned = (economics.play(DUEL, bot, games, 1) for bot, games in (("expert", 12), ("seasoned", 5000)))
        assert economics.lead_per_point(expert, 2).low > 2 * economics.lead_per_point(seasoned, 2).high

    def test_the_discard_narrows_the_gap_and_all_but_removes_the_worthless_cheque(self):
        rule, other = economics.cheque_pairs("lowest"), economics.cheque_pairs("none")
        assert rule.gap @ rule.chance < other.gap @ other.chance
        assert rule.chance[rule.worse == 0].sum() < 0.01 < 0.1 < other.chance[other.worse == 0].sum()

    def test_half_the_coins_make_the_expert_as_good_as_steady(self):
        (expert,) = expert_rates(SOLO, coins=8, opening_bid=3, bid_floor=0)
        assert abs(expert.rate.value - economics.play(SOLO, "steady", 5000, 1).win_rate.value) < 0.05

    def test_an_interval_that_misses_the_exact_gap_is_said_to(self, explore):
        chart = explore("discarded_cheque")
        assert "exactly 3.87; 5,000 games gave 3.83 (3.81 to 3.86). This interval misses" in chart.sentence
        chart.controls["seed"].value = 2
        assert "This interval holds" in chart.sentence


class TestPlayingWell:
    def test_the_solo_expert_is_stingy_and_sells_for_the_gap(self):
        bought, sold = habits.in_for_sale(SOLO, 100, 1)
        assert ((bought.move == "low") | ((bought.move == "middle") & (bought.price == 0))).mean() > 0.5
        assert (bought.move[bought.high < 20] == "high").mean() < 0.05
        assert sold.place[sold.gap >= 6].mean() > sold.place[sold.gap <= 1].mean() + 0.4

    def test_the_first_two_solo_rules_do_most_of_the_work(self):
        gains = recorded(SOLO).query("kind == 'rule'").lead_gain
        assert gains.iloc[:2].sum() > 0.8 * gains.sum()

    def test_experts_pay_more_for_a_top_card_at_the_same_difference(self, explore):
        prices = explore("expert_habits", DUEL).table.query("phase == 'buying'").pivot_table("value", "x", "series")
        assert (prices["Higher card 25 or more"] - prices["Higher card under 25"]).min() > 1

    def test_the_duels_rules_beat_steady_more_often_than_the_expert_does_and_lose_to_it(self):
        rules = recorded(DUEL).query("kind == 'rule'").groupby("rival").last()
        assert rules.win_rate_low["steady"] > expert_rates(DUEL, refund="down", coins=22)[0].rate.high
        assert rules.win_rate_high["expert"] < 0.5

    def test_a_mix_is_insurance(self):
        mix = recorded("duel-mixing").query("kind == 'rule'").set_index("rival")
        assert mix.win_gain_low["a reader"] > 0.1 and mix.win_gain_high["steady"] < 0

    def test_the_ending_that_is_counted_by_hand(self):
        state, chances = duel_ending.needing_a_mix(1)
        (mine, theirs), last = state.holdings, state.unseen_cheques
        assert (list(state.scores.values()), mine.hand, theirs.hand) == ([71, 70], (13, 30), (8, 21))
        assert (state.cheques, last, theirs.coins > mine.coins) == ((9, 12), (3, 5, 7, 13, 14, 14), True)
        gaps = np.array([best - second for _, second, best in combinations(last, 3)])
        assert (len(gaps), sum(gaps <= 2), sum(gaps >= 4)) == (20, 11, 9)
        assert chances.tolist() == [[1, 9 / 20], [11 / 20, 1]]

    def test_the_whole_furnace_card_loses_more_games_than_it_wins(self):
        assert recorded(FURNACE).set_index("tip").win_rate_high["start"] < 0.5

    def test_the_furnace_experts_habits_and_whose_needs_to_bid_for(self):
        money = {(row["bot"], row["measure"]): row["mean"] for row in read_results("furnace-solo", "habits")}
        gains = [money["expert", whose] - money["steady", whose] for whose in ("player's money", "automa's money")]
        assert list(map(round, gains)) == [44, -29]
        seen = pd.DataFrame(read_results(EXPERT_LEVELS, "habits")).set_index(["series", "x"]).value
        assert (seen["first"][[1, 2]].sum(), seen["first"][4]) == pytest.approx((0.7, 0.2), abs=0.04)
        assert seen["resources"][1] > 3 * seen["sales"][1] and (seen["sales"] > seen["resources"])[[3, 4]].all()
        poor, careful = starving.with_steady_production(5000, 7)[::2], recorded("starving")
        assert all(-table.automa_change.iloc[1] > 3 * abs(table.player_change.iloc[1]) for table in (poor, careful))
        assert careful.lead_gain.idxmax() == 1
        assert careful.player.mean() - poor.player.mean() > max(np.ptp(poor.automa), np.ptp(careful.automa))


def test_the_explorers_of_the_duels_auction_find_a_small_edge_that_follows_the_odd_bids():
    down, up = (economics.play(DUEL, "steady", 20_000, 1, refund=refund) for refund in ("down", "up"))
    assert 0.47 < down.win_rate.high < 0.5 < up.win_rate.low < 0.53
    by_gap = economics.opener_by_gap(down)
    assert (by_gap.won_auction == by_gap.gap // 3 % 2).all()
    costs = economics.cost_of_passing(8).pivot(index="bid", columns="refund", values="cost")
    assert (costs.down - costs.up == costs.index % 2).all() and costs.up[1] == 0


def test_the_worked_question_of_the_design_notebook():
    pairs = comparison.pairs(FURNACE, "seasoned", {"upgrade_price": 4}, {}, games=5000, seed=1)
    before, after = (played.games.score_automa for played in pairs)
    assert sorted((after - before)[:5]) == [-4, -2, 0, 0, 0] and 0.05 < (after - before <= -15).mean() < 0.2
    other = ff.simulate(FURNACE, "seasoned", 5000, 2, upgrade_price=4).score_automa
    assert (other - before).std() > 5 * (after - before).std()
    table = pairs.outcomes().set_index("measure")
    assert -5.4 < table.low["score_automa"] < table.high["score_automa"] < -4.6 and table.high["score_player"] == 0
    assert table.loc["win_player", ["before", "after"]].tolist() == pytest.approx([0.33, 0.40], abs=0.005)
    paid = pairs.flows(resources=True).set_index(["seat", "way", "step"]).sort_index().loc["automa", "paid"]
    assert paid.low["upgrade"] > 0 > paid.high["sale"]


def test_the_teachers_design_task_can_be_done():
    for seed in 1, 2:
        games = ff.simulate(FURNACE, "seasoned", 5000, seed, upgrade_price=4, capitalists="player")
        assert 0.48 < (games.winner == "player").mean() < 0.52
