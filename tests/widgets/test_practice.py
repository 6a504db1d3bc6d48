"""Production puzzles, and the mistakes of one's own games."""

import json
import random
import re
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from beside_box import entered, real_game
from clicking import click_on, moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.coach.hints import hint
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.storage import schedule
from forsale_furnace.storage.profile import NEVER, profile_path, remember
from forsale_furnace.storage.saves import move_game, saved_games
from forsale_furnace.studies.furnace import production_puzzles as puzzles
from forsale_widgets.lessons.furnace.production_task import best_line
from forsale_widgets.practice.solved import Solved, digest
from forsale_widgets.table.choices import Choice


def play(panel, moves):
    for move in moves:
        panel.table.click(next(key for key, offered in moves_on_offer(panel).items() if offered == move))
    assert panel.alert == ""


def steadily(state):
    while state.to_move:
        yield (move := ff.bot("steady").choose(state))
        state = state.play(move)


@pytest.mark.parametrize("cards", puzzles.GRADES)
def test_a_short_production_is_explained_by_what_happened(cards):
    panel = fw.production_puzzles(cards, seed=1)
    best = panel.best
    assert len(best.start.player.cards) == cards and best.start.scores["player"] == 0
    play(panel, steadily(best.start))
    tried, (step, by_card, _) = panel.tried, panel.table.choices.lines
    assert panel.table.choices.prompt == f"You made {tried.money}, and the kit {best.money}."
    before, after = map(int, re.search(r"from (\d+) to (\d+)", step).groups())
    assert best.money >= before > after >= tried.money
    for card, mine, its in re.findall(r"(\w+) made (\d+) for you and (\d+)", by_card):
        assert (tried.earned(card), best.earned(card)) == (int(mine), int(its)) and mine != its
    assert sum(map(best.earned, best.start.player.cards)) == best.money


@pytest.mark.parametrize("seed", range(4))
def test_the_kits_plan_for_a_small_firm_is_the_best_there_is(seed):
    best = puzzles.find(4, seed)
    assert best_line(best.start)[0] == best.money


def test_the_firm_grows_unless_the_plan_was_looked_at_and_that_is_remembered():
    panel = fw.production_puzzles(seed=1)
    play(panel, steadily(panel.best.start))
    for key in "button:plan", "button:again":
        panel.table.click(key)
    play(panel, panel.best.moves[:1])
    panel.table.click("button:undo")
    play(panel, panel.best.moves)
    panel.table.click("button:another")
    assert panel.cards == fw.production_puzzles().cards == 3
    play(panel, panel.best.moves)
    assert "as much as the kit" in panel.table.choices.prompt
    assert fw.production_puzzles().cards == 4
    Solved(pytest.fail).reach(8)
    play(panel, panel.another(3) or panel.best.moves)  # an easier one lowers nothing
    assert fw.production_puzzles().cards == 8
    with pytest.raises(ff.OptionError, match="cards cannot be 7"):
        fw.production_puzzles(7)


def opened():
    panel = fw.mistakes()
    panel.background.wait()
    assert panel.alert == ""
    return panel


def answer(panel, place):
    panel._clicked(Choice(panel.puzzle.verdicts[place].move))


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel", "furnace-solo"])
def test_a_mistake_comes_back_until_it_is_put_right_at_the_first_try(game):
    seats = {"seats": ["steady", "person"]} if game == "forsale-duel" else {}
    state = click_on(fw.board(game, seed=2, **seats), random.Random(1)).state
    entered(real_game("furnace-plain", at_table=True))  # which cannot be reviewed
    panel = opened()
    first = panel.puzzle.view
    made = state.history[len(first.history)]
    assert first == state.positions()[len(first.history)].view(made.seat) and made.seat in ("player", "p2")
    assert f"{move_in_words(first, made.move)} was a mistake" in panel.table.choices.lines[0]
    answer(panel, -1)
    assert "Not quite" in panel.table.choices.lines[0]
    answer(panel, 0)
    panel = opened()
    assert panel.puzzle.view == first
    answer(panel, 0)
    panel.table.click("button:another")
    panel.background.wait()
    assert panel.puzzle.view == opened().puzzle.view != first


def test_mistakes_that_were_skipped_are_not_called_done():
    click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    panel = opened()

    def go_through(each):
        while panel.table.choices.buttons["another"].caption == "Another one":
            each()
            panel.table.click("button:another")
            panel.background.wait()
        return panel.table.choices.prompt

    assert "will come again" in go_through(lambda: None)
    panel.table.click("button:another")
    panel.background.wait()
    assert "The next returns in 1 day." in go_through(lambda: answer(panel, 0))
    assert panel.table.choices.note == f"Due now: 0. Still to return: {len(panel.first_tries)}. Right for good: 0."


@pytest.fixture
def wait(monkeypatch):
    """Moves the schedule's clock on by some days, from a noon."""
    clock = [datetime(2030, 3, 1, 12).astimezone()]
    monkeypatch.setattr(schedule, "now", lambda: clock[-1])
    return lambda days: clock.append(clock[-1] + timedelta(days=days))


@pytest.fixture
def only_the_scheduled(monkeypatch):
    """The position of a mistake that was missed once, and whose game is too old for new mistakes to be sought in."""
    click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    answer(panel := opened(), -1)
    monkeypatch.setattr("forsale_widgets.practice.mistakes.MOST_GAMES", 0)
    return panel.puzzle.view


def test_a_mistake_returns_after_growing_intervals_and_a_miss_starts_them_again(wait, only_the_scheduled):
    def put_right():
        panel = opened()
        assert panel.puzzle.view == only_the_scheduled and panel.table.choices.lines[0].startswith("Due now: 1.")
        answer(panel, 0)
        return panel.table.choices.prompt

    def put_right_and_wait(days):
        assert f"returns in {days} day" in put_right() and f"returns in {days} day" in opened().table.choices.prompt
        wait(days - 1)
        assert opened().table.choices.prompt == "Nothing is due. The next returns in 1 day."
        wait(1)

    for days in 1, 3, 7:
        put_right_and_wait(days)
    answer(panel := opened(), -1)
    answer(panel, 0)
    assert "stays due" in panel.table.choices.prompt
    for days in 1, 3, 7, 21:
        put_right_and_wait(days)
    assert "right for good" in put_right()
    wait(1000)
    assert opened().table.choices.note == "Due now: 0. Still to return: 0. Right for good: 1."


def test_two_pages_that_set_one_mistake_count_it_once(wait, only_the_scheduled):
    for panel in [opened(), opened()]:
        answer(panel, 0)
    assert [standing.right for standing in Solved(pytest.fail).mistakes.values()] == [1]


@pytest.mark.parametrize("error", [4000, -4000, -20_000])
def test_an_answer_by_a_wrong_clock_does_not_hold_a_mistake_back(wait, only_the_scheduled, error):
    wait(error)
    answer(opened(), 0)
    wait(-error)
    answer(panel := opened(), 0)
    assert "returns in 3 days" in panel.table.choices.prompt


def test_the_mistakes_of_a_deleted_game_or_another_kind_are_not_due(only_the_scheduled):
    (other := fw.mistakes("forsale-duel")).background.wait()
    assert "no mistake left" in other.table.choices.prompt
    move_game(game := saved_games()[0][0].game_id, deleted=True)
    assert "no mistake left" in opened().table.choices.prompt
    move_game(game, deleted=False)
    assert opened().puzzle.view == only_the_scheduled


def test_a_move_that_the_coach_no_longer_faults_is_not_called_a_mistake():
    board = fw.board("forsale-solo", seed=2)
    state = board.state
    play(board, [hint(state)[0].move])
    click_on(board, random.Random(1))
    Solved(pytest.fail).note_try(digest(state), is_right=False)
    assert (panel := opened()).puzzle.view != state.view("player") and "Due" not in panel.table.choices.lines[0]


def test_what_an_older_profile_put_right_is_one_step_on_and_waits_for_the_new_mistakes():
    click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    first = opened().puzzle.view
    remember("practice", mistakes=[digest(first)])
    panel = opened()
    assert panel.puzzle.view != first
    while not panel.table.choices.lines[0].startswith("Due now: 1."):
        panel.table.click("button:another")
        panel.background.wait()
    answer(panel, 0)
    assert panel.puzzle.view == first and "returns in 3 days" in panel.table.choices.prompt


def test_with_no_game_there_is_nothing_to_practise(no_threads):
    assert "no mistake left" in opened().table.choices.prompt


def test_a_search_that_fails_does_not_say_that_no_mistake_is_left(no_threads, monkeypatch):
    def fail(_game):
        raise ff.GameError("The saves cannot be read.")

    monkeypatch.setitem(fw.mistakes.__globals__, "saved_games", fail)
    panel = fw.mistakes()
    assert "cannot be read" in panel.alert and "no mistake" not in panel.table.choices.prompt
    assert "another" in panel.table.choices.buttons


def test_a_stored_profile_keeps_its_practice_and_an_edited_one_does_no_harm():
    profile_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1" / "profile-with-practice.json", profile_path())
    assert fw.production_puzzles().cards == 5
    assert opened()._solved.mistakes == {digest(ff.new_game("forsale-solo").play("deal 4 17 28")): (1, NEVER)}
    edited = {"cards": "many", "mistakes": [[], 7], "schedule": {"a": [], "b": {"right": -1}, "c": {"right": "1"}}}
    profile_path().write_text(json.dumps({"practice": edited}))
    assert fw.production_puzzles().cards == 3 and opened()._solved.mistakes == {}


@pytest.mark.parametrize("name", ["strategy", "production", "mistakes"])
def test_the_app_comes_back_to_a_page_of_practice(name):
    app = fw.app()
    app.menu.click(f"practice:{name}")
    again = fw.app()
    again._arrive(app.address.path, {})
    assert type(again.page) is type(app.page) is not type(None) and app.alert == again.alert == ""
