"""The Furnace coach on decks unlike the one that its model was fitted on."""

import random
import re
from dataclasses import replace

import pytest
from files import CLEAN_DECK, FIXTURES, played
from furnace_decks import random_options, with_effects, without_sales

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.cli import main
from forsale_furnace.coach.furnace.limits import limits
from forsale_furnace.coach.judging import caution
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace.cards import Deck
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.storage.decks import read_deck
from forsale_furnace.studies.furnace.what_if import other_deck, other_readings
from forsale_widgets.boards.screen import Drawer

FAR = "far from the one"


def decisions(end):
    return [state for state in end.positions() if state.to_move == "player"]


@pytest.mark.parametrize("seed", range(12))
def test_no_game_passes_the_limits_of_its_positions(seed):
    options = random_options(random.Random(seed))
    end = ff.read_record(ff.simulation("furnace-solo", "steady", 1, seed, **options).record(0))
    for state in decisions(end)[:: 3 if len(end.deck.cards) < 99 else 30]:
        allowed = limits(state)
        for seat, reach in zip(end.seats, allowed, strict=False):
            assert end.scores[seat] - state.scores[seat] <= (reach.money if state.round < 4 else reach.mean_money)
            assert len(end.firm(seat).cards) - len(state.firm(seat).cards) <= reach.cards
        assert allowed.chance(0.5) in (0.5, end.winner == "player")


def test_without_sales_no_hint_promises_money():
    end = played("furnace-solo", deck=without_sales())
    for state in decisions(end)[2::9]:
        hint = ff.evaluate(state)
        assert set(hint.margin) == {0}
        assert not re.search(r"about \d", " ".join(hint.why))
        assert [FAR in why for why in hint.why] == [state.round < 4] + [False] * (len(hint) - 1)


def test_a_lead_in_cards_that_cannot_be_made_up_decides_a_game_without_money():
    state = next(s for s in decisions(played("furnace-solo", deck=without_sales())) if s.round == 3 and not s.row)
    behind = state.with_firm("player", cards=state.player.cards[:1], upgraded=frozenset())
    assert len(behind.automa.cards) > 1 + 5
    assert set(ff.evaluate(behind).win_chance) == {0}


def test_the_expected_lead_allows_for_a_sale_that_may_never_be_dealt():
    state = decisions(played("furnace-solo", deck=without_sales(but=["C06"]), capitalists="none"))[3]
    assert "C06" not in state.dealt
    # It earns 10 a round at most, and the 30 undealt companies come up six at a time.
    assert ff.evaluate(state).margin.abs().max() <= 10 * (6 + 12 + 18) / 30


def test_a_sale_that_the_player_can_never_pay_for_counts_for_nothing():
    deck = with_effects(lambda effect: effect._replace(takes=Goods(oil=99, iron=99)) if effect.is_sale else effect)
    assert ff.evaluate(decisions(played("furnace-solo", deck=deck, capitalists="none"))[3]).margin.max() <= 0


def mended(*changes):
    text = CLEAN_DECK
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return read_deck(text)


STRONG = mended("C13,,1 iron,2 coal,1 oil -> 4 money x2", "C13,,1 iron,2 coal,1 coal -> 9 money x9")
DOUBLED = with_effects(lambda effect: effect._replace(gives=effect.gives * 2) if effect.is_extraction else effect)
SMALL_MENDS = mended("6 money", "7 money", "C16,,2 coal,2 coal,3", "C16,,2 coal,2 coal,4", "S3,2 coal", "S3,3 coal")
RENAMED = Deck("custom", tuple(card._replace(id=f"X{card.id}") for card in reversed(SMALL_MENDS.cards)))


@pytest.mark.parametrize(
    ("options", "has_chances"),
    [
        *((level.options, True) for level in LEVELS["furnace-solo"]),
        *(({"deck": deck}, True) for deck in (other_deck(), SMALL_MENDS, RENAMED)),
        ({"automa_clash": "slide", "shortfall": "skip", "marker": "after", "capitalists": "none"}, True),
        *(
            ({"deck": deck}, False)
            for deck in (
                mended("4 money x2", "5 money x2", "2 money x4", "3 money x4"),
                STRONG,
                DOUBLED,
                without_sales(),
                FIXTURES / "deck.csv",
            )
        ),
        ({"upgrade_price": 4}, False),
        ({"automa_compensation": "printed"}, False),
    ],
)
def test_chances_are_shown_only_where_they_come_true(options, has_chances):
    state = next(s for s in decisions(played("furnace-solo", **options)) if len(s.discs("player")) == 1)
    assert set(ff.evaluate(state).win_chance.notna()) == {has_chances} and bool(caution(state)) != has_chances


def test_a_few_mends_do_not_upset_the_model():
    """Rescaling its prices for the other readings once moved every lead by 12."""
    usual = next(s for s in decisions(played("furnace-solo")) if len(s.discs("player")) == 1)
    deck = other_deck(cards=[card for card in other_readings(usual.deck) if card not in usual.dealt])
    leads = [ff.evaluate(s).margin.max() for s in (usual, usual.but(options=replace(usual.options, deck=deck)))]
    assert deck != usual.deck and abs(leads[0] - leads[1]) < 5


def test_without_chances_everything_goes_by_money(tmp_path, capsys):
    end = played("furnace-solo", deck=STRONG, capitalists="none")
    board = fw.board(start := decisions(end)[1])
    rows, board.model.coach.tutor = ff.evaluate(start), True
    behind = rows.margin[0] - rows.margin
    assert behind.is_monotonic_increasing and rows.equal.tolist() == (behind < 1.5).tolist() and not rows.settled.any()
    board.model.try_move(start.play(rows.move.iloc[-1]).history[-1].move)
    board.background.wait()
    assert f"lead to expect would fall by {behind.max():.0f}" in board.table.choices.note
    board.table.click("button:rethink")
    board.toolbar.hint.click()
    board.background.wait()
    assert not re.search(r"\bnan\b|% to win", board.table.html)

    review = ff.review(end)
    early = review[review["round"] < 4]
    assert early[["win_chance", "loss", "luck"]].isna().all(axis=None) and review.win_chance.iloc[-1] in (0, 1)
    assert early.mistake.tolist() == (early.margin_loss >= 3).tolist() and early.mistake.any()
    assert "NaN" not in fw.charts.review(review).to_json()
    (tmp_path / "game.txt").write_text(ff.write_record(end.positions()[30]))
    for flags in [], ["--json"]:
        assert main(["review", str(tmp_path / "game.txt"), *flags]) == 0
        assert not re.search(r"\bnan\b|NaN|with expert play was", capsys.readouterr().out)
    assert fw.explore.puzzles("furnace-solo", upgrade_price=4).puzzle.verdicts[0].equal


def test_the_board_the_review_and_the_command_give_the_caution(tmp_path, capsys):
    state = decisions(played("furnace-solo", deck=without_sales()))[2]
    board = fw.board(state)
    board.toolbar.hint.click()
    board.background.wait()
    assert " ".join(board.table.choices.lines).count(FAR) == 1
    board.toolbar.toggles[Drawer.REVIEW].value = True
    board.background.wait()
    assert FAR in board.drawers[Drawer.REVIEW].verdict.value
    assert FAR in ff.review(state).why[0]
    (tmp_path / "game.txt").write_text(ff.write_record(state))
    assert main(["review", str(tmp_path / "game.txt")]) == 0
    assert FAR in capsys.readouterr().out
