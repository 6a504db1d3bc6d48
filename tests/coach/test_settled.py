"""The coach in games that are all but decided, and the truth of its sentences."""

import re
from functools import cache
from pathlib import Path

import pytest

import forsale_furnace as ff
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.coach import forsale
from forsale_furnace.coach.verdict import Verdict
from forsale_furnace.rules.move import read_move
from forsale_furnace.rules.narration import move_in_words

LOST = Path(__file__).with_name("lost-position.txt")


@cache
def played(game, *bots, seed=1):
    state = ff.read_record(ff.simulation(game, bots, 1, seed).record(0))
    return state, ff.review(state)


def test_in_a_lost_position_only_bids_near_the_best_lead_are_equal():
    hint = ff.evaluate(LOST)
    behind = hint.margin[0] - hint.margin
    assert (len(hint), hint.settled.all(), hint.win_chance.is_monotonic_decreasing) == (22, True, True)
    assert behind.is_monotonic_increasing and behind.max() > 10
    assert hint.equal.tolist() == (behind < 1.5).tolist() and hint.equal.sum() < 6
    assert not any(
        f"after {move_in_words(ff.read_record(LOST.read_text()), read_move(hint.move[0]))}" in why
        for why in hint.why[:1]
    )


@pytest.mark.parametrize(
    ("low", "high", "best", "equal", "mistake"),
    [
        ((0.0, -20), (0.0, -21), "low", True, False),
        ((0.0, -20), (0.0, -22), "low", False, False),
        ((0.002, -25), (0.001, -20), "high", True, False),
        ((1.0, 30), (1.0, 25), "low", False, True),
        ((1.0, 9), (0.6, 20), "low", False, True),  # a won game is not to be risked for money
        ((0.5, 5), (0.5, 0), "low", False, False),
    ],
)
def test_the_lead_decides_where_the_chance_is_settled(monkeypatch, low, high, best, equal, mistake):
    verdicts = [Verdict(ff.Move("low"), *low, 0, "Low."), Verdict(ff.Move("high"), *high, 0, "High.")]
    monkeypatch.setattr(forsale, "judge", lambda *_: verdicts)
    monkeypatch.setattr("forsale_furnace.coach.reviews.CARDS", {})
    state = ff.new_game("forsale-solo").play("deal 1 2 3")
    row = ff.review(state.play("high")).iloc[0]
    assert (row.best, ff.evaluate(state).set_index("move").equal["high"], row.mistake) == (best, equal, mistake)
    assert (row.margin_loss, row.loss) == pytest.approx((max(0, low[1] - high[1]), 0.4 * (high[0] == 0.6)))


@pytest.mark.parametrize(
    "match", [("furnace-solo", "random"), ("forsale-solo", "random"), ("forsale-duel", "random", "steady")]
)
def test_a_line_of_the_card_is_named_only_where_its_move_is_better(match):
    state, review = played(*match)
    positions, helped = state.positions(), review[review.line != ""]
    assert (
        len(helped) > 2 and (review.margin_loss >= 0).all() and not review.margin_loss[review.move == review.best].any()
    )
    for made in helped.itertuples():
        move, line = CARDS[state.game].advise(positions[made.ply].view(made.seat))
        assert (str(move), line.key) == (made.line_move, made.line) and made.line_move != made.move
        assert made.loss > 0 or made.line_gain > made.margin_loss / 2 - 0.3


def test_a_beginners_review_goes_on_marking_after_the_game_is_lost():
    _, review = played("furnace-solo", "steady", seed=3)
    lost = review[review.settled]
    assert lost.mistake.sum() > 3 and lost[lost.mistake].loss.max() < 0.05
    assert set(review.part) == {"bidding", "upgrades", "production"}


def test_a_bids_reason_hides_no_later_raise():
    state, seen = played("forsale-duel", "steady", "steady")[0], set()
    for position in (p for p in state.positions() if p.phase == "buying" and p.to_move != "chance"):
        for move, why in ff.evaluate(position)[["move", "why"]].itertuples(index=False):
            if move != "pass" and "outbid" in why:
                bid = int(move.split()[1])
                paid = int(re.search(r"(?:costs you|paying) (\d+)", why)[1])
                seen.add("raise again" in why)
                assert ("raise again" in why) == (paid > bid - position.refund(bid))
    assert seen == {True, False}


def test_a_cheque_is_called_certain_only_if_no_card_of_the_rivals_changes_it():
    seen = set()
    for seed in range(6):
        state = played("forsale-duel", "steady", "random", seed=seed)[0]
        for position in (p for p in state.positions() if (p.awaits, p.to_move) == ("play", "p1")):
            for move, why in ff.evaluate(position)[["move", "why"]].itertuples(index=False):
                if said := re.search(r"(expert would, )?[Ii]t takes the (\d+)\.", why):
                    after = position.play(move)
                    taken = {after.play(reply).scores["p1"] - position.scores["p1"] for reply in after.legal_moves()}
                    seen.add(bool(said[1]))
                    assert said[1] or taken == {int(said[2])}
    assert seen == {True, False}
