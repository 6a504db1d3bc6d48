"""Furnace: the worked examples, and each rule, ruling and capitalist on a small position."""

from dataclasses import replace

import pytest

import forsale_furnace as ff
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import automa, production, resolution
from forsale_furnace.rules.furnace.notes import Sureness, other_reading, read_note
from forsale_furnace.rules.furnace.pieces import Disc, Firm, Lot

ROW = ("C02", "C17", "C23", "C05", "C06", "C07")
SEATS = {"p": "player", "a": "automa", "d": "dummy"}


def firm(cards="S1", upgraded="", capitalist=None, **stock):
    return Firm(tuple(cards.split()), frozenset(upgraded.split()), Goods(**stock), capitalist)


def table(discs=None, options=None, **fields):
    """`discs` is like {1: "d2 p3"}: by slot, in the order placed."""
    row = tuple(
        Lot(card, tuple(Disc(SEATS[disc[0]], int(disc[1])) for disc in (discs or {}).get(slot, "").split()))
        for slot, card in enumerate(ROW, 1)
    )
    fields = {"phase": "auction", "awaits": "roll", "player": firm(), "automa": firm("S2"), "row": row} | fields
    return replace(ff.new_game("furnace-solo", **(options or {})), **fields)


def producing(**firm_fields):
    return production.begin(table(row=(), player=firm(**firm_fields)))


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def lines(state):
    return [str(move) for move in state.legal_moves()]


def last_placed(state):
    return next((event.disc, event.slot) for event in reversed(state.events) if event.kind == "place")


def test_the_deck_has_five_startups_and_thirty_six_companies():
    deck = ff.new_game("furnace-solo").deck
    assert (len(deck.startups), len(deck.companies)) == (5, 36)
    assert all(read_note(card).sureness for card in deck.cards)
    disputed = [card.id for card in deck.cards if read_note(card).sureness is Sureness.DISPUTED]
    assert "C07" in disputed
    assert disputed == [card.id for card in deck.cards if other_reading(card)]


@pytest.mark.parametrize(
    "note",
    [
        "disputed: basic may be 2 iron and upgraded may be 1 iron",
        "Disputed: Basic may be 2 Iron, and upgraded may be 1 iron.",
        "DISPUTED - BASIC MAY BE 2 IRON; UPGRADED MAY BE 1 IRON (see my box)",
        "Ｄｉｓｐｕｔｅｄ：basic may be 2 iron\nupgraded may be 1 iron, says Ann\nask again",
    ],
)
def test_a_note_is_read_however_it_was_typed(note):
    card = ff.new_game("furnace-solo").deck["C07"]._replace(note=note)
    other = other_reading(card)
    assert read_note(card).sureness is Sureness.DISPUTED
    assert read_note(card).remark.lower().startswith("basic")
    assert (other.basic, other.upgraded) == (card.upgraded, card.basic)


@pytest.mark.parametrize("note", ["", "undisputed: basic may be 2 iron", "two", "not disputed", "one sourced"])
def test_any_other_note_is_the_users_own(note):
    card = ff.new_game("furnace-solo").deck["C07"]._replace(note=note)
    assert (read_note(card), other_reading(card)) == ((None, note), None)


def test_the_dummy_places_its_lowest_legal_disc():
    assert last_placed(table({1: "d1", 4: "p2"}).play("roll 4")) == (3, 4)


def test_the_dummy_moves_right_and_wraps():
    state = table({5: "d1", 6: "d2"}).play("roll 5")
    assert last_placed(state) == (3, 1)
    assert [event.rule for event in state.events].count("dummy.move-right") == 2


def test_the_automa_redraws_or_slides():
    discs = {3: "d2"}
    redraw = table(discs, turn="automa").play("roll 3")
    assert redraw.why_not("draw 2").rule == "automa.clash"
    slide = table(discs, {"automa_clash": "slide"}, turn="automa").play("roll 3")
    assert last_placed(slide.play("draw 2")) == (2, 4)


def test_the_automas_two_twos_are_two_discs_in_the_draw():
    state = table(turn="automa", automa=firm("S2", capitalist="extra-disc")).play("roll 1")
    assert state.chance_pool() == ((1, 2, 2, 3, 4), 1)


def test_the_limits_on_placing_and_the_unbound_capitalist():
    state = table({1: "p1", 2: "d3"}, turn="player", awaits="bid")
    assert "your own" in state.why_not("bid 2 on 1").reason
    assert "a 3" in state.why_not("bid 3 on 2").reason
    assert len(replace(state, player=firm(capitalist="unbound")).legal_moves()) == 3 * 6


@pytest.mark.parametrize(
    ("discs", "capitalist", "gained"),
    [
        ({2: "a3 d4"}, None, Goods(oil=3)),
        ({3: "a2 d4"}, None, Goods(coal=2)),
        ({1: "a3 d4"}, None, Goods(coal=6)),
        ({2: "a3 d4"}, "bonus", Goods(oil=4)),
    ],
)
def test_the_automas_compensation(discs, capitalist, gained):
    state = resolution.begin(table(discs, automa=firm("S2", capitalist=capitalist)))
    assert [event.gained for event in state.events if event.kind == "compensate"] == [gained]
    assert state.automa == firm("S2", capitalist=capitalist, mixed=gained.resources)


def test_only_gains_from_the_left_pay_for_compensation():
    from_left = resolution.begin(table({1: "p2 d3", 2: "p3 d4"}))
    assert lines(from_left) == ["convert 0", "convert 1", "convert 2"]
    assert from_left.play("convert 2").player.stock == Goods(oil=2)
    from_right = resolution.begin(table({4: "p2 d3", 2: "p3 d4"}))
    assert (from_right.phase, from_right.player.stock) == ("production", Goods(coal=4))


def test_a_bonus_does_not_win_the_card():
    state = resolution.begin(table({1: "p2 a3"}, player=firm(capitalist="bonus")))
    assert (state.player.stock, state.automa.cards) == (Goods(coal=6), ("S2", "C02"))


def test_unbound_is_compensated_on_a_card_it_wins_and_loses_ties():
    state = resolution.begin(table({1: "p1 p4", 4: "d3 p3"}, player=firm(capitalist="unbound")))
    assert (state.player.cards, state.player.stock) == (("S1", "C02"), Goods(coal=2 + 6))


def test_an_upgrade_counts_this_round_only_for_an_unused_card():
    start = producing(cards="S2 C16", coal=1)
    assert after(start, "use S2", "upgrade C16", "use C16").player.stock == Goods(coal=5)
    assert after(start, "use C16", "use S2", "upgrade C16").player.stock == Goods(coal=2)


def test_iron_stands_in_only_when_no_token_is_left():
    state = after(producing(cards="S2 C16 C07", capitalist="iron-upgrade", coal=2, iron=2), "use S2", "upgrade C16")
    assert state.player.stock == Goods(coal=1, iron=2)
    assert state.play("upgrade C07").player.stock == Goods(iron=1)


def test_the_rerun_is_once_and_not_for_the_startup():
    state = after(producing(cards="S2 C16", capitalist="rerun"), "use C16", "use S2", "upgrade C16")
    rich = after(producing(cards="S2 C16", capitalist="rerun", coal=1), "use C16", "use S2", "upgrade C16")
    assert (state.round, lines(rich)) == (2, ["rerun C16", "done"])
    rerun = rich.play("rerun C16")
    assert (rerun.round, rerun.player.stock) == (2, Goods(coal=5))


@pytest.mark.parametrize(
    ("cards", "resources", "upgraded", "left"),
    [("S2 C05 C06 C07", 3, "C05 C06", 0), ("S2 C05 C06", 2, "C05", 0), ("S2 C05", 5, "C05", 3), ("S2 C05", 1, "", 1)],
)
def test_the_automas_upgrades(cards, resources, upgraded, left):
    state = automa.upgrade(table(automa=firm(cards, mixed=resources)))
    assert state.automa == firm(cards, upgraded, mixed=left)


@pytest.mark.parametrize(("card", "money"), [("S1", 2), ("C06", 10)])
def test_two_resources_earn_two_or_ten(card, money):
    assert automa.sell(table(automa=firm(card, card, mixed=2))).scores["automa"] == money


def test_the_automa_extracts_everything_and_ignores_other_conversions():
    assert automa.extract(table(automa=firm("S2 C16 C23", "C16"))).automa.stock == Goods(mixed=1 + 2 + 3)


@pytest.mark.parametrize(("shortfall", "money", "marker"), [("stop", 2, "S1"), ("skip", 7, "C31")])
def test_a_shortfall(shortfall, money, marker):
    state = automa.sell(table(options={"shortfall": shortfall}, automa=firm("S1 C31", mixed=3)))
    assert (state.scores["automa"], state.marker) == (money, marker)


@pytest.mark.parametrize(
    ("option", "resources", "sold", "marker"),
    [("on", 9, ["C31", "S2", "C30"], "C30"), ("after", 1, ["S2"], "S2"), ("on", 0, [], "C31")],
)
def test_the_marker(option, resources, sold, marker):
    state = automa.sell(table(options={"marker": option}, automa=firm("S2 C30 C31", mixed=resources), marker="C31"))
    assert ([event.card for event in state.events if event.kind == "sale"], state.marker) == (sold, marker)


def test_at_a_real_table_the_player_only_bids_and_counts():
    state = ff.new_game("furnace-solo", production="table")
    while state.awaits != "money":
        assert state.to_move == "chance" or state.awaits == "bid"
        state = state.play(state.seeded_chance(1) if state.to_move == "chance" else state.legal_moves()[0])
    money, resources = state.scores["automa"], state.automa.stock.resources
    assert [state.play(f"money {money + lead}").winner for lead in (-1, 1)] == ["automa", "player"]
    tied = replace(state, player=state.player._replace(cards=state.automa.cards)).play(f"money {money}")
    assert [tied.play(f"resources {resources + lead}").winner for lead in (0, 1)] == ["draw", "player"]
    end = state.play("money 50")
    assert ff.read_record(ff.write_record(end)) == end
