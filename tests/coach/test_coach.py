"""Hints, reviews and the review command."""

import json
import math
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.cli import main
from forsale_furnace.coach import forsale, reviews
from forsale_furnace.coach import hints as coach
from forsale_furnace.coach.reviews import judged_moves
from forsale_furnace.coach.story import story
from forsale_furnace.coach.verdict import Verdict
from forsale_furnace.rules.wording import capital

CASES = Path(__file__).parents[1] / "cases"
NAMES = ["solo-win", "solo-tie", "duel", "duel-tie-break", "base-4", "furnace-plain"]


@cache
def case(name):
    return ff.read_record((CASES / f"{name}.txt").read_text())


@cache
def reviewed(name):
    return ff.review(case(name))


def results(frame):
    """Each seat's first chance, less all that it gave away, plus all its luck."""
    return {seat: own.win_chance.iloc[0] - own.loss.sum() + own.luck.sum() for seat, own in frame.groupby("seat")}


def decisions(name):
    return [state for state in case(name).positions() if state.to_move not in ("chance", None)]


@pytest.mark.parametrize("name", ["solo-win", "duel", "base-4", "furnace-plain"])
def test_a_hint_has_every_legal_move_best_first_with_a_reason(name):
    for state in decisions(name)[:: 13 if name.startswith("furnace") else 3]:
        hint = ff.evaluate(state, seed=1)
        assert sorted(hint["move"]) == sorted(map(str, state.legal_moves()))
        assert hint["win_chance"].is_monotonic_decreasing
        assert hint["win_chance"].between(0, 1).all()
        assert hint["equal"].iloc[0]
        assert hint["margin"].notna().all()
        assert hint["mix"].isna().all() or hint["mix"].sum() == pytest.approx(1)
        assert all(re.fullmatch(r"[A-Z].+\.", why) and not re.search(r"\bnan\b|-0\.0", why) for why in hint["why"])
    pd.testing.assert_frame_equal(hint, ff.evaluate(ff.write_record(state), seed=1))


@pytest.mark.parametrize("name", ["duel", "base-4"])
def test_a_secret_choice_reaches_neither_hint_nor_review(name):
    state = next(state for state in decisions(name) if state.phase == "selling")
    lowest, highest = (state.play(state.legal_moves()[place]) for place in (0, -1))
    pd.testing.assert_frame_equal(ff.evaluate(lowest), ff.evaluate(highest))
    assert ff.review(lowest)["ply"].max() < len(state.history)


def test_close_cheques_call_for_the_lowest_card_and_say_so():
    state = next(state for state in decisions("solo-win") if state.cheques == (10, 12, 14))
    best = ff.evaluate(state).iloc[0]
    assert best["move"] == "play 1"
    assert best["why"].startswith("The best cheques are only 2 apart, so spend your lowest card. It takes the 10. ")


def test_the_odds_in_a_reason_are_those_of_the_dummys_flips():
    state = next(state for state in decisions("solo-win") if state.phase == "selling")
    # Two of the dummy's ten cards beat the 28: of 45 pairs, 28 have neither, 16 have one and 1 has both.
    why = ff.evaluate(state).set_index("move")["why"]["play 28"]
    assert why.startswith("It takes the 15 (62%), the 4 (36%) or the 2 (2%)")


def test_the_last_sale_is_judged_exactly():
    for name in "solo-win", "solo-tie":
        scores, best = case(name).scores, ff.evaluate(decisions(name)[-1]).iloc[0]
        assert (best["win_chance"], best["margin"]) == (name == "solo-win", scores["player"] - scores["dummy"])


@pytest.mark.parametrize(
    ("gap", "noise", "equal", "mistake"),
    [(0.05, 0.03, True, False), (0.05, 0.02, False, False), (0.05, 0.001, False, True), (0.01, 0.0, False, False)],
)
def test_noise_decides_what_is_equal_and_what_is_a_mistake(monkeypatch, gap, noise, equal, mistake):
    verdicts = [Verdict(ff.Move("low"), 0.6, 1, 0, "Low."), Verdict(ff.Move("high"), 0.6 - gap, 2, noise, "High.")]
    monkeypatch.setattr(forsale, "judge", lambda *_: verdicts)
    state = ff.new_game("forsale-solo").play("deal 1 2 3")
    row = ff.review(state.play("high")).iloc[0]
    assert ff.evaluate(state)["equal"].tolist() == [True, equal]
    assert (row["best"], row["loss"], row["mistake"]) == ("low", pytest.approx(0 if equal else gap), mistake)


def test_the_noise_is_the_scatter_between_seeds():
    hints = [ff.evaluate("game forsale-solo\ndeal 4 17 28", seed).set_index("move") for seed in range(12)]
    scatter = pd.Series([hint["win_chance"].max() - hint["win_chance"]["middle"] for hint in hints]).std()
    assert 0.5 < scatter / hints[0]["noise"]["middle"] < 2


@pytest.mark.parametrize("name", NAMES)
def test_a_review_has_each_move_and_luck_and_play_add_up_to_the_result(name):
    state, frame = case(name), reviewed(name)
    made = [(ply, turn.seat, str(turn.move)) for ply, turn in enumerate(state.history) if turn.seat != "chance"]
    assert list(zip(frame["ply"], frame["seat"], frame["move"], strict=True)) == made
    assert frame["loss"].between(0, frame["win_chance"]).all()
    assert (frame["loss"][frame["move"] == frame["best"]] == 0).all()
    assert frame["mistake"].any()
    assert results(frame) == pytest.approx({seat: float(seat == state.winner) for seat in state.deciders})


@pytest.mark.parametrize("name", ["solo-win", "duel"])
def test_a_move_is_judged_the_same_whatever_came_after(name):
    early = ff.review(case(name).positions()[30])
    pd.testing.assert_frame_equal(early.drop(columns="luck"), reviewed(name).drop(columns="luck").head(len(early)))
    assert math.isnan(early["luck"].iloc[-1])


def test_a_drawn_game_ends_at_a_half():
    state = ff.new_game("forsale-duel")
    while state.to_move:  # nobody bids, and the two best cheques are always equal
        if state.awaits == "cheques":
            state = state.play(f"cheques {(0, 0, 2, 2, 3, 3, 4, 4, 5)[state.round - 1]} " + f"{6 + state.round} " * 2)
        else:
            state = state.play(state.seeded_chance(0) if state.to_move == "chance" else state.legal_moves()[0])
    assert state.winner == "draw"
    assert results(ff.review(state)) == pytest.approx({"p1": 0.5, "p2": 0.5})
    assert story(state, "p2")[0].words == f"You drew, at {state.scores['p2']} each."


def test_reviews_in_threads_agree_and_report_their_progress():
    calls = []
    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(ff.review, case("duel"), 0, report) for report in (False, lambda *n: calls.append(n))]
    for future in futures:
        pd.testing.assert_frame_equal(future.result(), reviewed("duel"))
    assert calls == [(done, len(reviewed("duel"))) for done in range(len(reviewed("duel")) + 1)]


def test_a_game_with_no_moves_has_an_empty_review():
    frame = ff.review(ff.new_game("forsale-duel"))
    assert frame.empty
    assert frame.dtypes.equals(reviewed("duel").dtypes)


def test_the_best_production_runs_to_the_end_of_the_round():
    state = start = next(state for state in decisions("furnace-plain") if state.phase == "production")
    for move in coach.best_production(start):
        assert (state.phase, state.round) == ("production", start.round)
        state = state.play(move)
    assert state.round == start.round + 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ff.evaluate(ff.new_game("forsale-solo")), "chance to move"),
        (lambda: ff.evaluate(case("duel")), "the game is over"),
        (lambda: ff.review(7), "not int"),
        (lambda: ff.review(ff.new_game("furnace-solo", production="table")), "on the table"),
        (lambda: ff.evaluate(decisions("solo-win")[0], seed=True), "a whole number or a text"),
        (lambda: coach.best_production(decisions("furnace-plain")[0]), "not the player's production"),
        (lambda: coach.best_production(decisions("duel")[0]), "not the player's production"),
    ],
)
def test_what_cannot_be_coached_says_why(call, cause):
    with pytest.raises(ff.GameError, match=cause):
        call()


def test_a_review_takes_progress_as_a_simulation_does(monkeypatch, capsys):
    monkeypatch.setattr("forsale_furnace.analysis.progress.QUIET_SECONDS", 0)
    state = case("solo-win").positions()[6]
    quiet = ff.review(state, progress=False)
    assert capsys.readouterr().err == ""
    assert ff.review(state, progress=True).equals(quiet)
    assert "Reviewing" in capsys.readouterr().err
    with pytest.raises(ff.OptionError, match="progress cannot be"):
        ff.review(state, progress="yes")


def test_the_command_reports_the_costliest_decision(capsys):
    assert main(["review", str(CASES / "solo-win.txt")]) == 0
    worst, report = reviewed("solo-win").nlargest(1, "loss").iloc[0], " ".join(capsys.readouterr().out.split())
    assert (
        f"{capital(worst['move_in_words'])} (move {worst['ply'] + 1}, {worst['phase']}, round {worst['round']}) cost "
        in report
    )
    assert f"cost {round(100 * worst['loss'])} points" in report
    assert report.count("Better was") == reviewed("solo-win")["mistake"].sum()
    assert worst["why"] in report


@pytest.mark.parametrize("moves", [0, 12, None])
def test_the_commands_json_is_strict_at_any_point_of_a_game(tmp_path, capsys, moves):
    state = case("duel") if moves is None else case("duel").positions()[moves]
    (tmp_path / "game.txt").write_text(ff.write_record(state))
    assert main(["review", str(tmp_path / "game.txt"), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert [row["move"] for row in facts["decisions"]] == [str(t.move) for t in state.history if t.seat != "chance"]
    assert main(["review", str(tmp_path / "game.txt")]) == 0


def test_the_command_refuses_a_missing_file(tmp_path, capsys):
    assert main(["review", str(tmp_path / "none.txt")]) == 2
    assert "none.txt" in capsys.readouterr().err


def test_a_game_that_has_grown_has_only_its_new_moves_judged(monkeypatch):
    positions, asked = case("solo-tie").positions(), []
    whole = judged_moves(positions[8])
    monkeypatch.setattr(reviews.cache, "read", lambda *_: None)
    monkeypatch.setattr(forsale, "judge", lambda *args, judge=forsale.judge: asked.append(args) or judge(*args))
    reviews._recalled.cache_clear()
    list(reviews.remembered_review(positions[6], lambda *_: None))
    asked.clear()
    steps = reviews.remembered_review(positions[8], lambda *_: None)
    assert list(islice(steps, len(whole))) == [None] * len(whole)
    with pytest.raises(StopIteration) as end:
        next(steps)
    assert repr(end.value.value) == repr(whole) and len(asked) == 1
