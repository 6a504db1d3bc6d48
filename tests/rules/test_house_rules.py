"""Each house rule in a case that can be counted by hand, and the words that go with it."""

import re

import pytest

import forsale_furnace as ff
from forsale_furnace.rules import rulebook
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import automa, resolution
from forsale_furnace.rules.furnace.pieces import Disc, Firm
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.levels import level_named, level_of


@pytest.mark.parametrize(
    ("price", "held", "upgraded", "left"), [(4, 4, 2, 0), (4, 3, 1, 0), (4, 2, 0, 2), (2, 1, 1, 0), (6, 7, 2, 1)]
)
def test_the_automa_pays_the_upgrade_price_for_two_and_one_less_for_one(price, held, upgraded, left):
    firm = Firm(("S1", "C01", "C02", "C03"), stock=Goods(mixed=held))
    after = automa.upgrade(ff.new_game("furnace-solo", upgrade_price=price).but(automa=firm)).automa
    assert (len(after.upgraded), after.stock.mixed) == (upgraded, left)


@pytest.mark.parametrize(("rule", "coal"), [("one", 2), ("printed", 8)])
def test_a_conversion_compensates_the_automa_unpaid(rule, coal):
    state = ff.new_game("furnace-solo", automa_compensation=rule)
    card = next(card.id for card in state.deck.cards if str(card.compensation) == "1 iron -> 4 coal")
    assert resolution.compensation(state, card, Disc("automa", 2))[:2] == (Goods(), Goods(coal=coal))
    assert resolution.compensation(state, card, Disc("player", 2)) == (Goods(iron=1), Goods(coal=4), 2)


def test_the_bid_moves_by_its_step_and_a_fall_stops_at_the_floor():
    state, seen = ff.new_game("forsale-solo", bid_step=3, bid_floor=1), []
    for choice in "high", "middle", "low", "low", "low":
        state = state.play(state.seeded_chance(1)).play(choice)
        seen.append((state.holding("player").coins, state.bid, state.events[-1].kind))
    assert seen == [
        (12, 6, "bid-rises"),
        (6, 6, "bid-stays"),
        (6, 3, "bid-falls"),
        (6, 1, "bid-falls"),
        (6, 1, "bid-floor"),
    ]


def test_a_duel_begins_with_its_coins():
    assert ff.new_game("forsale-duel", coins=40).scores == {"p1": 40, "p2": 40}
    with pytest.raises(ff.IllegalMove, match="only 5 coins"):
        ff.new_game("forsale-duel", coins=5).play("deal 1 2").play("bid 6")


@pytest.mark.parametrize(
    ("game", "name", "value", "said"),
    [
        ("furnace-solo", "upgrade-price", 7, r"automa.upgrade\). Accepted: 2 to 6"),
        ("furnace-solo", "automa-compensation", "all", "automa.compensation.*one or printed"),
        ("forsale-solo", "bid-step", 0, "solo.setup.*1, 2 or 3"),
        ("forsale-duel", "coins", 41, "duel.setup.*0 to 40"),
        ("forsale-base", "coins", 10, "no option"),
    ],
)
def test_a_value_out_of_range_names_its_rule(game, name, value, said):
    with pytest.raises(ff.OptionError, match=said):
        ff.new_game(game, **{name: value})


@pytest.mark.parametrize(
    ("game", "options", "rule", "said"),
    [
        ("furnace-solo", {"upgrade_price": 5}, "automa.upgrade", "any 5 resources.*one for any 4.*it pays 4"),
        ("furnace-solo", {"automa_compensation": "printed"}, "automa.compensation", "all the output"),
        ("forsale-solo", {"bid_step": 2}, "solo.buy-high", "Pay 1 more.*up by 2"),
        ("forsale-solo", {"bid_step": 3}, "solo.buy-low", "down by 3"),
        ("forsale-solo", {"coins": 9, "opening_bid": 5}, "solo.setup", "worth 9, and put 5"),
        ("forsale-duel", {"coins": 7}, "duel.setup", "worth 7"),
    ],
)
def test_a_rule_is_worded_as_the_game_has_it(game, options, rule, said):
    worded = rulebook.rule_under(rule, ff.new_game(game, **options).options)
    assert re.search(said, f"{worded.text} {worded.ruling}")
    assert rulebook.rule_under(rule, ff.new_game(game).options) == ff.RULES[rule]


def test_every_figure_in_the_rulebook_is_some_games():
    figures = re.findall(r"{(\w+):(\d+)}", str(rulebook._RULES))
    usual = [kind.options_type() for kind in GAMES.values()]
    assert figures and all(any(str(getattr(each, name, "")) == n for each in usual) for name, n in figures)
    assert "{" not in str(list(ff.RULES.values()))


def test_a_game_with_other_house_rules_is_at_no_level():
    options = ff.new_game("furnace-solo", upgrade_price=4, marker="after").options
    assert level_of("furnace-solo", options.named()) is None
    assert level_named("furnace-solo", "clerk").applied(options).changes() == {"marker": "after", "head-start": 25}
