"""Show why plays two moves on with the same luck, and a hint names an idea only where the continuations show it."""

import re
from pathlib import Path
from statistics import fmean

import pytest
from files import played
from furnace_decks import without_sales

import forsale_furnace as ff
from forsale_furnace.art.side_by_side import side_by_side
from forsale_furnace.coach import continuations
from forsale_furnace.coach.furnace.judge import playing_on
from forsale_furnace.coach.hints import hint
from forsale_furnace.rules.move import read_move
from forsale_furnace.rules.names import NAMES

LOST = ff.read_record((Path(__file__).parent / "lost-by-the-card.txt").read_text(encoding="utf-8")).positions()
BLOCK, MISSED = read_move("bid 1 on 6"), read_move("bid 3 on 1")


def compared(state, best, other, seed=0):
    steps = continuations.compare(state.view(state.to_move), best, other, seed)
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


def labels(comparison, zone):
    scene = side_by_side(comparison.view, comparison.moves, comparison.endings, NAMES)
    (found,) = (each for zones in scene.rows for each in zones if each.key == zone)
    return [[piece.art.label for piece in group] for group in found.groups]


def later(ending, view, *verbs):
    return [turn.move for turn in ending.state.history[len(view.history) :] if turn.move.verb in verbs]


def test_the_block_of_the_lost_game_is_named_and_shown():
    rows = {row.move: row for row in hint(LOST[65])}
    assert next(iter(rows)) == BLOCK and "A block: it bars the automa's 1 from C32" in rows[BLOCK].why
    assert "It misses a block: a 1 on C32" in rows[MISSED].why
    found = compared(LOST[65], BLOCK, MISSED)
    assert [("C32" in ending.state.automa.cards) for ending in found.endings] == [False, True]
    assert "Automa wins" in labels(found, "why:1:0")[0][5] and "Automa wins" not in labels(found, "why:0:0")[0][5]
    assert fmean(found.gaps) == pytest.approx(rows[BLOCK].margin - rows[MISSED].margin, abs=3)


def test_the_pair_on_show_is_as_typical_as_its_words_say():
    found = compared(LOST[65], BLOCK, MISSED)
    better, worse = sorted(gap for gap in found.gaps if gap >= 0.5), [gap for gap in found.gaps if gap <= -0.5]
    here, counts, typical = found.in_words()
    assert f"better in {len(better)} of 40 continuations and worse in {len(worse)}: +{fmean(found.gaps):.1f} " in counts
    nearest = min(better, key=lambda gap: abs(gap - fmean(found.gaps)))
    assert here == f"Here placing the 1 on C32 comes out {nearest:g} money better." and "bear" not in typical
    assert found.endings[0].lead - found.endings[1].lead == pytest.approx(nearest, abs=0.11)
    assert found == compared(LOST[65], BLOCK, MISSED) and found.gaps != compared(LOST[65], BLOCK, MISSED, 1).gaps


def test_continuations_that_go_against_the_verdict_say_so():
    here, _, typical = compared(LOST[65], MISSED, BLOCK).in_words()
    assert here.endswith("money worse.") and typical.startswith("That does not bear the coach out")


def test_a_production_has_one_continuation_which_is_the_judges_own():
    state = LOST[43]
    best, *_, worst = hint(state)
    found = compared(state, best.move, worst.move)
    assert found.gaps == [pytest.approx(best.margin - worst.margin, abs=0.11)] and "No luck" in found.in_words()[1]


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"])
def test_both_moves_meet_the_same_luck_and_every_kind_of_move_is_drawn(game, monkeypatch):
    monkeypatch.setattr(continuations, "PAIRS", 2)
    states = (state for state in played(game).positions() if len(state.legal_moves()) > 1)
    for state in {(state.phase, state.awaits, state.round > 2): state for state in states}.values():
        first, *_, last = state.legal_moves()
        found = compared(state, first, last)
        ply, (one, other) = len(state.history), found.endings
        assert (one.state.history[ply].move, other.state.history[ply].move) == (first, last)
        assert later(one, state, "deal", "cheques", "roll") == later(other, state, "deal", "cheques", "roll")
        for side, (end, lead) in enumerate(found.endings):
            rival = max(score for seat, score in end.scores.items() if seat != state.turn)
            assert not end.winner or lead == end.scores[state.turn] - rival
            shown = labels(found, f"why:{side}:1")
            if game == "furnace-solo":
                for seat, label in zip(end.seats, shown[0], strict=True):
                    assert f"earned, {end.scores[seat] - state.scores[seat]} money" in label
                continue
            for seat, now, (total, *sales) in zip(end.seats, labels(found, f"why:{side}:0")[0], shown, strict=True):
                cheques = [int(value) for value in re.findall(r"Cheque (\d+)", " ".join([now, *sales]))]
                assert (*state.holding(seat).cheques, *cheques) == end.holding(seat).cheques
                assert total.endswith(f" {end.scores[seat]} money")


def test_a_rivals_secret_card_changes_nothing(monkeypatch):
    monkeypatch.setattr(continuations, "PAIRS", 5)
    sale = next(state for state in played("forsale-duel").positions() if (state.awaits, state.round) == ("play", 5))
    low, high = (sale.play(sale.legal_moves()[place]) for place in (0, -1))
    one, other = (compared(state, *state.legal_moves()[:2]) for state in (low, high))
    assert (one.gaps, one.endings) == (other.gaps, other.endings)


def test_without_sales_no_continuation_promises_money(monkeypatch):
    monkeypatch.setattr(continuations, "PAIRS", 3)
    state = next(s for s in played("furnace-solo", deck=without_sales()).positions() if s.awaits == "bid")
    found = compared(state, *state.legal_moves()[:2])
    assert found.gaps == [0, 0, 0] and "level" in found.in_words()[0] and "does not bear" in found.in_words()[2]


# The event by which each idea shows in a game's log, and whether it is wanted (1) or unwanted (-1).
EVENTS = {
    "block": ("win-company", "automa", -1),
    "denial": ("win-company", "automa", -1),
    "missing sale": ("win-company", "player", 1),
    "paid loss": ("compensate", "player", 1),
}


def came_about(idea, ending, card, disc):
    kind, seat, sign = EVENTS[idea]
    events = (event for event in ending.state.log if (event.kind, event.seat, event.card) == (kind, seat, card))
    return sign * any(kind != "compensate" or event.disc == disc for event in events)


def test_an_idea_is_named_only_where_the_gap_comes_with_it():
    seen = set()
    for state in (state for state in LOST if state.awaits == "bid" and len(state.discs("player")) < 4):
        (best, *others), play_on = hint(state), playing_on(state)
        disc, slot = best.move.numbers
        found = ((re.search(rf"({'|'.join(EVENTS)}):.*?(C\d\d)", row.why), row) for row in others)
        for idea, (card, row) in {said[1]: (said[2], row) for said, row in found if said}.items():
            seen.add(idea)
            pairs = [(play_on(best.move, str(luck)), play_on(row.move, str(luck))) for luck in range(24)]
            gaps = [one.lead - other.lead for one, other in pairs]
            changes = [came_about(idea, one, card, disc) - came_about(idea, other, card, disc) for one, other in pairs]
            with_it = sum(gap for gap, change in zip(gaps, changes, strict=True) if change)
            assert sum(changes) > 0 and with_it >= sum(gaps) / 2, row.why
            if idea == "block":
                assert disc in state.discs("automa") and state.row[slot - 1].card == card
            if idea == "missing sale":
                kind = re.search(r"sell your (coal|iron|oil|token)", row.why)[1]
                cards = [state.deck[name] for name in (card, *state.player.cards)]
                sells = [any(e.is_sale and getattr(e.takes, kind) for e in each.effects(True)) for each in cards]
                assert sells == [True] + [False] * len(state.player.cards)
    assert seen == set(EVENTS)
