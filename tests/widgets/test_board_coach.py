"""The coach on the boards."""

import random
import re
import threading
from html import unescape
from pathlib import Path

import pytest
from beside_box import entered, real_game, tap
from clicking import click_on, moves_on_offer
from clicking import drawer as open_drawer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.coach import continuations
from forsale_furnace.coach.hints import best_production, hint
from forsale_furnace.kernels.furnace.search import thinking
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.wording import percent
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.charts.style import naming

DUEL = Path(__file__).parents[1] / "cases" / "duel.txt"


def press(board, key):
    board.table.click(key)
    board.background.wait()
    assert board.alert == ""


def told(drawer):
    return [unescape(line.children[0].value) for line in drawer.story.children[:-1]]


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_drawn_on_the_pieces(game):
    board = fw.board(game, seed=2)
    board.toolbar.hint.click()
    board.background.wait()
    verdicts = ff.evaluate(board.state).set_index("move")
    choices, offered = board.table.choices.by_key(), moves_on_offer(board)
    assert verdicts.index[0] in map(str, offered.values())
    for key, move in offered.items():
        assert percent(verdicts.win_chance[str(move)]) in choices[key].badge
        assert ("best" in choices[key].look) == verdicts.equal[str(move)]
    click_on(board, random.Random(1), 1)
    assert not any(choice.badge for choice in board.table.choices.by_key().values())


def test_the_tutor_asks_only_before_a_serious_mistake():
    board = fw.board("forsale-duel", seed=2)
    board.model.coach.tutor, start = True, board.state
    press(board, "button:bid 22")
    assert board.state == start
    press(board, "button:rethink")
    best = ff.evaluate(start).move[0]
    press(board, next(key for key, move in moves_on_offer(board).items() if str(move) == best))
    assert str(board.state.history[1].move) == best
    board.undo()
    press(board, "button:bid 22")
    press(board, "button:insist")
    assert str(board.state.history[1].move) == "bid 22"


def test_a_review_lets_the_costliest_move_be_retried():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    whole, review = board.state, ff.review(board.state)
    press(board, "button:review")
    drawer = board.drawers[Drawer.REVIEW]
    assert told(drawer)[-1].startswith("What cost you most was")
    drawer.retries[0].click()
    assert board.state == whole.positions()[review.ply[review.loss.idxmax()]]
    assert moves_on_offer(board)


def test_each_sentence_of_the_story_leads_to_its_moment_and_its_chart_while_the_coach_still_works(monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr("forsale_widgets.boards.views.review.remembered_review", lambda *_: go_on.wait() and [])
    board = fw.board(Path(__file__).parents[1] / "coach" / "lost-by-the-card.txt")
    whole, review = board.state, open_drawer(board, Drawer.REVIEW)
    try:
        for _ in range(30):
            board.undo()
        prompts, titles = [], []
        for line in reversed(review.story.children[:-1]):
            _, beside, _, chart = line.children
            beside.click()
            chart.click()
            assert review._chart.layout.order == line.layout.order
            prompts.insert(0, board.table.choices.prompt)
            titles.insert(0, review._chart.chart.usermeta["headline"])
    finally:
        go_on.set()
    board.background.wait()
    assert prompts == [
        "The automa won with 82.",
        "You sold 2 iron and 2 oil for 14 money on C08.",
        "The marker went on C25, the last card that sold.",
        "The automa won with 82.",
        "The automa sold 6 resources for 12 money on C25.",
        "The automa placed a 4 on card 6 (C25).",
        "The automa's 2 lost on C05 and earned 4 coal.",
    ]
    assert titles[0] == "The automa won by 82 to 75" and titles[-1] == "You won 9 companies and the automa 6"
    assert review._chart.layout.order == "0" and len(told(review)) == 8  # the chart that was open has stayed
    assert board.model.screen.drawer is Drawer.REVIEW and board.state == whole
    review.story.children[5].children[2].click()  # as on a phone
    assert board.model.screen.drawer is None and board.table.choices.prompt == prompts[5]


def test_people_at_one_screen_each_get_a_story_that_holds_no_secret():
    state = next(s for s in ff.read_record(DUEL.read_text()).positions() if (s.awaits, s.turn) == ("play", "p2"))
    board = fw.board(state, seats=["person", "person"])
    review = open_drawer(board, Drawer.REVIEW)
    board.background.wait()
    assert re.findall("<b>(.*?)</b>", " ".join(told(review))) == ["Player 1", "Player 2"]
    assert all(sentence.moment.event.phase == "buying" or sentence.chart == "review" for sentence in review._told)
    assert max(sentence.moment.ply for sentence in review._told) < len(state.history) - 1


def test_produce_for_me_is_shown_then_accepted_or_undone():
    board, rng = fw.board("furnace-solo", seed=3), random.Random(1)
    while (board.state.round, board.state.phase) != (3, "production"):
        click_on(board, rng, 1)
    start = board.state
    press(board, "button:produce")
    assert board.state == start
    assert len(board.table.choices.lines) >= len(start.player.cards)
    assert not re.search(r"You|used|extracted|turned|sold|paid", " ".join(board.table.choices.lines))
    promised = board.table.choices.prompt
    press(board, "button:accept")
    assert promised == f"This production would earn {board.state.scores['player'] - start.scores['player']}."
    board.undo()
    assert board.state == start


def test_the_expert_can_take_a_seat():
    board = click_on(fw.board("forsale-duel", seed=1, opponent="expert"), random.Random(1))
    assert board.state.winner == "p2"


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel"])
def test_hints_the_tutor_and_the_review_work_without_threads(game, no_threads):
    board = fw.board(game, seed=2)
    board.toolbar.hint.click()
    assert any(choice.badge for choice in board.table.choices.by_key().values())
    board.undo()
    board.model.coach.tutor = True
    best = ff.evaluate(board.state).move[0]
    board.table.click(next(key for key, move in moves_on_offer(board).items() if str(move) == best))
    assert str(board.state.history[1].move) == best
    board.model.screen.open(Drawer.REVIEW)
    assert told(board.drawers[Drawer.REVIEW])[-1] == "No move of yours was clearly worse than the best."


def test_a_hint_that_comes_after_the_next_move_is_dropped(monkeypatch):
    board, go_on = fw.board("forsale-solo", seed=2), threading.Event()
    monkeypatch.setattr("forsale_furnace.coach.hints.hint", lambda view: go_on.wait() and hint(view))
    board.toolbar.hint.click()
    assert "thinking" in board.table.choices.note
    board.play("low")
    shown = board.table.shown
    go_on.set()
    board.background.wait()
    assert board.table.shown == shown and "thinking" not in board.table.choices.note


def test_after_the_coach_fails_it_can_be_asked_again(monkeypatch, widget_errors):
    board = fw.board("forsale-solo", seed=2)
    with monkeypatch.context() as broken:
        broken.setattr("forsale_widgets.boards.views.coach._verdicts", lambda view: 1 / 0)
        board.toolbar.hint.click()
        board.background.wait()
    assert "ZeroDivisionError" in board.alert and "thinking" not in board.table.choices.note
    widget_errors.pop()
    board.toolbar.hint.click()
    board.background.wait()
    assert board.model.coach.advice.verdicts


def test_a_review_left_open_follows_the_game_and_a_retry_keeps_its_moves():
    board = fw.board("forsale-solo", seed=7)
    for _ in range(3):
        board.play("high")
    board.toolbar.toggles[Drawer.REVIEW].value = True
    board.background.wait()
    whole, drawer = click_on(board, random.Random(1)).state, board.drawers[Drawer.REVIEW]
    press(board, "button:review")
    with naming(board.model.line.session.names):
        assert drawer._chart.chart.description == fw.charts.review(ff.review(whole)).description
    drawer.retries[0].click()
    assert board.state.to_move and not board.toolbar.toggles[Drawer.REVIEW].value
    while not board.toolbar.redo.disabled:
        board.redo()
    assert board.state == whole


def test_a_review_says_that_it_holds_moves_that_were_taken_back():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1), 4)
    review = open_drawer(board, Drawer.REVIEW)
    board.undo()
    assert review.scope.value == "This review includes the 1 decision that you took back."
    board.redo()
    assert review.scope.value == ""
    board.background.wait()


def test_a_retry_aimed_at_the_review_of_a_line_left_behind_does_nothing():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    press(board, "button:review")
    board.drawers[Drawer.REVIEW].retries[0].click()
    other = click_on(board, random.Random(5), 3).state
    board.drawers[Drawer.REVIEW].retries[0].click()
    assert board.state == other


def test_a_lost_games_review_lists_every_mistake_as_the_chart_names_it():
    board = click_on(fw.board("furnace-solo", seed=2), random.Random(1))
    press(board, "button:review")
    whole, review, drawer = board.state, ff.review(board.state), board.drawers[Drawer.REVIEW]
    found = review[review.mistake]
    assert len(drawer.retries) == len(found) > 8 and set(found["round"]) == {1, 2, 3, 4}
    first = unescape(drawer._list.children[0].children[1].value)
    assert drawer._chart.chart.usermeta["headline"].removeprefix("Costliest: ")[1:] in first
    assert len(told(drawer)) == 8 and drawer.habit.value == ""
    drawer.retries[-1].click()
    assert board.state in [whole.positions()[ply] for ply in found.ply]


def test_over_several_games_the_review_names_the_costliest_habit():
    spent = []
    for seed in range(2):
        board = click_on(fw.board("forsale-solo", seed=seed), random.Random(1))
        spent.append(ff.review(board.state).groupby("part").margin_loss.sum())
    press(board, "button:review")
    mean = sum(spent) / 2
    said = f"Over your last 2 games, you lost most in {mean.idxmax()}: {mean.max():.0f} money a game. The strategy card"
    assert board.drawers[Drawer.REVIEW].habit.value.startswith(f"<p>{said}")


def test_in_a_lost_game_the_hint_and_the_tutor_go_by_money():
    board = fw.board(Path(__file__).parents[1] / "coach" / "lost-position.txt")
    start, rows = board.state, ff.evaluate(board.state)
    board.model.coach.tutor = True
    board.model.try_move(next(move for move in start.legal_moves() if str(move) == rows.move.iloc[-1]))
    board.background.wait()
    assert board.state == start
    assert f"lead to expect would fall by {rows.margin.max() - rows.margin.min():.0f}" in board.table.choices.note
    press(board, "button:rethink")
    board.toolbar.hint.click()
    board.background.wait()
    assert "goes by the lead" in board.table.choices.note


def beside_box(until):
    """A companion in its default mode, and the same moment of the game with the player's firm known."""
    real = real_game("furnace-plain")
    board = entered(real_game("furnace-plain", at_table=True), until)
    return board, real


def say_what_is_held(board, firm):
    board.toolbar.hint.click()
    for kind in "coal", "iron", "oil", "token":
        tap(board, f"count:{kind}:-1", *[f"count:{kind}:1"] * (getattr(firm.stock, kind) + 1), f"count:{kind}:-1")
    tap(board, *(f"own:{card}" for card in firm.upgraded))
    press(board, "button:ask")


def test_beside_a_box_a_hint_needs_only_resources_and_upgrades():
    def last_bid(state):
        return (state.round, state.awaits) == (3, "bid") and len(state.discs("player")) == 1

    board, real = beside_box(last_bid)
    known, record = next(filter(last_bid, real.positions())), board.record
    say_what_is_held(board, known.player)
    told, full = board.model.coach.advice.verdicts, ff.evaluate(known).set_index("move").margin
    best = next(iter(told.values()))
    assert {str(move): v.margin - best.margin for move, v in told.items()} == pytest.approx(
        dict(full - full.max()), abs=0.3
    )
    shown = [*board.table.choices.lines, *(choice.badge for choice in board.table.choices.by_key().values())]
    assert "★ 0" in shown and not any("% to win" in words or "0000" in words for words in shown)
    board.toolbar.hint.click()
    assert board.model.coach.counted.upgraded == known.player.upgraded != set()
    board.undo()
    assert not board.model.coach.is_counting and board.record == record


@pytest.mark.parametrize(("round_", "awaits"), [(2, "row"), (4, "money")])
def test_beside_a_box_a_hint_plans_the_production(round_, awaits):
    board, real = beside_box(lambda state: (state.round, state.awaits) == (round_ + (awaits == "row"), awaits))
    known = end = next(state for state in real.positions() if (state.round, state.phase) == (round_, "production"))
    for move in best_production(known):
        end = end.play(move)
    say_what_is_held(board, known.player)
    assert board.table.choices.prompt == f"This production would earn {end.scores['player'] - known.scores['player']}."
    assert len(board.table.choices.lines) == len(known.player.cards)
    assert tap(board, "button:close").state.awaits == awaits and not board.model.coach.is_counting


def test_a_long_hint_shows_its_progress_and_a_move_ends_its_search(monkeypatch):
    monkeypatch.setattr("forsale_widgets.boards.views.coach._QUIET_SECONDS", -1)
    board, shares = fw.board("furnace-solo", seed=2), []
    show = board.thinking._show_bar
    monkeypatch.setattr(board.thinking, "_show_bar", lambda words, share: shares.append(share) or show(words, share))
    board.toolbar.hint.click()
    board.background.wait()
    assert shares == sorted(shares) and shares[0] == 0 and 0.9 < shares[-1] < 1
    assert "The coach is thinking: 9" in board.thinking.bar.value
    assert board.thinking.bar.layout.display == "none" and board.model.coach.advice.verdicts

    board, rated = fw.board("furnace-solo", seed=2), []
    move = board.state.legal_moves()[0]
    monkeypatch.setattr(thinking, "rate", lambda *_: rated.append(board.play(move)))
    board.toolbar.hint.click()
    board.background.wait()
    assert len(rated) == 1 and not board.model.coach.advice.verdicts and board.alert == ""


def hinted(game, **more):
    board = fw.board(game, **more)
    board.toolbar.hint.click()
    board.background.wait()
    return board


@pytest.fixture
def few_pairs(monkeypatch):
    monkeypatch.setattr(continuations, "PAIRS", 3)


@pytest.mark.usefixtures("few_pairs")
@pytest.mark.parametrize("game", GAMES)
def test_a_hint_shows_why_against_any_move_and_plays_nothing(game):
    board = hinted(game, seed=2)
    record, lines, (best, *others) = board.record, board.table.choices.lines, board.model.coach.advice.verdicts
    press(board, "corner")
    assert board.model.coach.advice.comparison.moves[0] == best and "of 3 continuations" in board.table.html
    assert not moves_on_offer(board) and "ff-log" not in board.table.html
    press(board, "button:another")
    key, move = list(moves_on_offer(board).items())[-1]
    assert best not in moves_on_offer(board).values()
    press(board, key)
    assert board.model.coach.advice.comparison.moves == (best, move) and move in others
    press(board, "button:back")
    assert board.table.choices.lines == lines
    press(board, "corner")
    board.undo()
    assert (board.table.choices.lines, board.record) == (lines, record)


@pytest.mark.usefixtures("few_pairs")
def test_show_why_takes_the_disc_that_was_taken_up():
    board = hinted("furnace-solo", seed=2)
    disc = next(value for value in (1, 2) if (value,) != board.model.screen.picked)
    press(board, f"disc:player:{disc}")
    press(board, "corner")
    assert board.model.coach.advice.comparison.moves[1].numbers[0] == disc


@pytest.mark.usefixtures("few_pairs")
def test_the_tutor_shows_why_and_then_asks_again():
    board = fw.board("forsale-duel", seed=2)
    board.model.coach.tutor = True
    press(board, "button:bid 22")
    press(board, "button:why")
    assert str(board.model.coach.advice.comparison.moves[1]) == "bid 22"
    press(board, "button:back")
    assert board.table.choices.prompt == "Are you sure of bidding 22?"


@pytest.mark.usefixtures("few_pairs")
def test_a_review_shows_why_a_move_was_a_mistake_and_comes_back():
    board = click_on(fw.board("forsale-solo", seed=3), random.Random(1))
    end, review = board.state, open_drawer(board, Drawer.REVIEW)
    board.background.wait()
    review._list.children[0].children[0].children[1].click()
    board.background.wait()
    view, (best, made), *_ = board.model.coach.advice.comparison
    row = ff.review(end).set_index("ply").loc[len(view.history)]
    assert (row.mistake, row.best, row.move) == (True, str(best), str(made))
    assert "ff-has-drawer" not in board._dom_classes
    press(board, "button:back")
    assert "ff-has-drawer" in board._dom_classes and board.state == end and "again" in board.table.choices.buttons
    review._list.children[0].children[0].children[1].click()
    board.background.wait()
    open_drawer(board, Drawer.SETTINGS)
    assert "ff-has-drawer" in board._dom_classes and not board.model.coach.advice.comparison


@pytest.mark.usefixtures("few_pairs")
def test_beside_a_box_show_why_claims_no_total_that_the_kit_cannot_know():
    def third_bid(state):
        return (state.round, state.awaits) == (3, "bid") and len(state.discs("player")) == 2

    board, real = beside_box(third_bid)
    say_what_is_held(board, next(filter(third_bid, real.positions())).player)
    press(board, "button:why")
    assert "You earned" in board.table.scene.label and not re.search(r"lead|\d{5}", board.table.scene.label)
