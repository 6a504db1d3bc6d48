"""What holds for every game, under any options."""

import dataclasses
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from any_options import any_options
from hypothesis import given, settings
from hypothesis import strategies as st

import forsale_furnace as ff
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.still import still
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES
from forsale_furnace.rules.games import GAMES


@st.composite
def new_games(draw):
    game = draw(st.sampled_from(sorted(GAMES)))
    return ff.new_game(game, **any_options(game, lambda choices: draw(st.sampled_from(choices))))


def random_game(state, seed, chance_seed=None):
    rng = random.Random(seed)
    for _ in range(2000):
        yield state
        if state.to_move is None:
            return
        chance = state.to_move == "chance"
        state = state.play(state.seeded_chance(chance_seed or seed) if chance else rng.choice(state.legal_moves()))
    raise AssertionError("the game does not end")


def check_for_sale_cards(state, log):
    def gone(kind, field):
        return [getattr(event, field) for event in log if event.kind == kind]

    sold = [] if state.game == "forsale-solo" else gone("sell", "card")
    held = [card for holding in state.holdings for card in holding.hand]
    on_sale = [state.holdings[0].played] if state.awaits == "flip" else []
    properties = [*state.unseen_properties, *state.properties, *held, *on_sale, *sold, *gone("discard", "card")]
    won = [cheque for holding in state.holdings for cheque in holding.cheques]
    assert sorted(properties) == list(PROPERTIES)
    assert sorted([*state.unseen_cheques, *state.cheques, *won, *gone("discard-cheque", "amount")]) == list(CHEQUES)
    assert all(0 <= holding.bid <= holding.coins for holding in state.holdings)


def check_furnace_cards(state, log):
    discarded = [e.card for e in log if e.kind == "no-bids" or (e.kind, e.seat) == ("win-company", "dummy")]
    waiting = state.row[state.slot - 1 :] if state.phase == "resolution" else state.row
    owned = [*state.player.cards[1:], *state.automa.cards[1:]]
    assert Counter([*owned, *discarded, *(lot.card for lot in waiting)]) == Counter(state.dealt)
    for seat in state.seats:
        stock = state.firm(seat).stock
        assert all(amount > 0 for _, amount in stock.items())
        assert stock.resources == sum(e.gained.resources - e.paid.resources for e in log if e.seat == seat)


@settings(max_examples=40)
@given(new_games(), st.integers(1, 10**6))
def test_random_play_keeps_every_invariant(start, seed):
    for state in random_game(start, seed):
        log = state.log
        (check_furnace_cards if state.game == "furnace-solo" else check_for_sale_cards)(state, log)
        for seat, score in state.scores.items():
            assert score == sum(event.gained.money - event.paid.money for event in log if event.seat == seat)
        assert bool(state.legal_moves()) == (state.to_move not in ("chance", None))
        for move in state.legal_moves():
            assert state.play(str(move)).history[-1].move == move
    assert state.winner in (*state.seats, "draw")
    assert ff.read_record(ff.write_record(state)) == state
    assert all(event.rule in ff.RULES and "None" not in ff.narrate(event) for event in state.log)


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_deals_the_same_whatever_is_played(game):
    def deals(seed):
        *_, end = random_game(ff.new_game(game), seed, chance_seed=5)
        return [turn.move for turn in end.history if turn.move.verb in ("deal", "cheques", "startups", "row", "roll")]

    assert deals(1) == deals(2)


@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_a_game_can_be_drawn(game):
    *_, end = random_game(ff.new_game(game), 3)
    for before, turn in zip(end.positions(), end.history, strict=False):
        steps = before.steps(turn.move)
        assert tuple(step.events[-1] for step in steps) == turn.events
        for step in steps:
            scene = scene_of(step)
            keys = [piece.key for zones in scene.rows for zone in zones for group in zone.groups for piece in group]
            assert len(keys) == len(set(keys))
        assert ElementTree.fromstring(still(scene).svg()).tag.endswith("svg")


def test_a_scene_lists_its_pieces_by_their_short_labels_and_reads_no_label():
    arts = Art("", 1, 1, "St. Ives"), Art("", 1, 1, "会社 C17。石炭を得る。", "会社 C17").scaled(2)
    zone = Zone("row", "Row", (tuple(Piece(str(n), art) for n, art in enumerate(arts)),))
    assert Scene("", "", (), ((zone,),)).label == "Row: St. Ives; 会社 C17."


def test_the_marked_card_is_named_whatever_its_id_and_words():
    *_, end = random_game(ff.new_game("furnace-solo"), 3)
    cards = tuple(card._replace(id="No. 1") if card.id == end.marker else card for card in end.deck.cards)
    options = dataclasses.replace(end.options, deck=dataclasses.replace(end.deck, cards=cards))
    scene = scene_of(end.but(options=options, marker="No. 1").with_firm("automa", cards=("No. 1",), upgraded=()))
    [piece] = scene.only("automa").rows[0][0].groups[-1]
    assert " No. 1, with the marker. " in piece.art.label
    assert " No. 1, with the marker. " in scene.label


def test_states_are_immutable_and_hashable():
    state = ff.new_game("furnace-solo")
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.round = 2
    assert len({state, ff.new_game("furnace-solo"), state.play("startups S1 S2")}) == 2


def test_open_hands_are_a_departure_and_no_ruling():
    assert [rule.id for rule in ff.RULES.values() if "hidden" in rule.departure] == ["base.setup", "duel.setup"]
    assert not any("hands" in rule.ruling for rule in ff.RULES.values())
    assert "Interbellum" in ff.RULES["capitalist.extra-disc"].text
    assert "sources allows it" in ff.RULES["capitalist.rerun"].ruling


def test_each_option_names_a_rule():
    assert all(about.rule in ff.RULES for kind in GAMES.values() for about in kind.options_type.described().values())


def test_the_rules_load_nothing_outside_the_standard_library():
    case = (Path(__file__).parents[1] / "cases") / "furnace-plain.txt"
    script = f"""
import sys
before = set(sys.modules)
import forsale_furnace as ff
state = ff.read_record(open({str(case)!r}).read())
state._repr_html_()
ff.bot("steady").choose(next(s for s in state.positions() if s.to_move == "player"))
print(sorted({{name.partition(".")[0] for name in set(sys.modules) - before}} - sys.stdlib_module_names))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == "['forsale_furnace']"


def test_a_move_made_by_hand_is_checked_like_its_text():
    state = ff.new_game("forsale-duel").play("deal 1 2")
    assert state.play(ff.Move("bid", ("3",))) == state.play("bid 3")
    for move in (ff.Move("bid", (2.5,)), ff.Move("bid", 3)):
        with pytest.raises(ff.IllegalMove):
            state.play(move)
