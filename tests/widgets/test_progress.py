"""The course remembers: grades, quizzes, guided games, the map and the refresher."""

import json
import os
import random
import re
import shutil
from itertools import count, islice

import pytest
from clicking import click_on
from files import FIXTURES
from learner import answer_all, give, wrong_picks

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.profile import profile_path, remember, remembered
from forsale_furnace.storage.progress import LearnerProgress
from forsale_widgets.lessons.syllabus import rules_of

SOLO, DUEL, FURNACE = "forsale-solo", "forsale-duel", "furnace-solo"


def badge(panel):
    return re.search(r"ff-pip ff-(\w+)", panel.sheet.html)[1]


def slip(panel):
    give(panel.attempt, wrong_picks(panel.attempt.question)[0])


def answered(*rules, right=True):
    for rule in rules:
        LearnerProgress(pytest.fail).answer(rule, right, is_fresh=True, in_lesson=True)


def sit(quiz, *rights):
    for is_right in rights:
        answer_all(quiz.attempt) if is_right else slip(quiz)
        quiz.attempt.table.click("button:onward")
    return quiz


def onward(game):
    card = fw.progress().sheet.html.partition(f'data-game="{game}"')[2]
    return re.search(r'class="ff-onward" href="(.*?)" data-rule="(.*?)".*?>(.*?)<', card).groups()


def upload(panel, content):
    panel.upload._handle_custom_msg({}, [memoryview(content)])


def edit(change):
    profile = json.loads(profile_path().read_text())
    change(profile["course"])
    profile_path().write_text(json.dumps(profile))


def test_a_rule_is_known_after_two_right_in_a_row_and_not_by_heart():
    assert badge(fw.lesson("base.sell")) == "new"
    for _ in range(3):
        answer_all((panel := fw.lesson("base.sell", seed=1)).attempt)
        assert badge(panel) == "practised"
    panel.another()
    answer_all(panel.attempt)
    assert badge(panel) == badge(fw.lesson("base.sell")) == "known"
    panel.another()
    slip(panel)
    answer_all(panel.attempt)
    assert badge(panel) == "practised"
    for grade in "practised", "known":
        panel.another()
        answer_all(panel.attempt)
        assert badge(panel) == grade


def test_only_the_learners_own_answers_to_that_rule_count(data_folder):
    panel = fw.lesson("solo.sell-high", seed=1)
    panel.controls["mine"].value = 17  # now a sale of another rule
    answer_all(panel.attempt)
    panel.controls["mine"].value = 30  # and this answer is shown, not given
    fw.quiz(SOLO), fw.guided_game(SOLO), fw.refresher(SOLO), fw.progress()
    assert (badge(panel), data_folder.exists()) == ("new", False)


def test_a_lesson_hears_of_answers_given_elsewhere_when_it_is_seen_again():
    panel, course_map = fw.lesson("base.bid"), fw.progress()
    answered("base.bid", "base.bid")
    for each in panel, course_map:
        each.sheet.hear("seen")
    assert badge(panel) == "known"
    assert "1 known, 0 practised, 17 new" in course_map.sheet.html


def test_a_link_opens_the_very_rule_unsolved():
    panel = fw.lesson("solo.buy-high", "solo.buy-middle", "solo.buy-low")
    for rule in "solo.buy-low", "solo.buy-low", "solo.buy-middle":
        answer_all(panel.attempt)
        panel.sheet.hear("led_to", rule)
        assert (panel.lesson.rule, panel.attempt.finished) == (rule, False)


def test_several_lessons_open_at_the_first_that_is_missed_or_new():
    rules = "solo.buy-high", "solo.buy-middle", "solo.buy-low"
    answered(rules[0])
    assert fw.lesson(*rules).lesson.rule == rules[1]
    answered(rules[1])
    answered(rules[2], right=False)
    assert fw.lesson(*rules).lesson.rule == rules[2]


@pytest.mark.parametrize("seed", [None, 3])
def test_a_quiz_comes_back_on_the_same_question_and_starts_afresh(seed):
    quiz = fw.quiz(FURNACE, seed=seed)
    quiz.scope.index = 1
    sit(quiz, True, False)
    again = fw.quiz(FURNACE, seed=seed)
    assert (again.scope.index, again.results, again.rules) == (1, [True, False], quiz.rules)
    assert again.attempt.table.html == quiz.attempt.table.html
    assert "where you left off" in again.tally.html
    assert fw.quiz(FURNACE, seed=4).results == fw.quiz(SOLO, seed=seed).results == []
    slip(again)  # a reload gives no second try
    assert fw.quiz(FURNACE, seed=seed).results == [True, False, False]
    again.again()
    assert fw.quiz(FURNACE, seed=seed).results == []


def test_a_finished_quiz_comes_back_on_its_result():
    quiz = sit(fw.quiz(DUEL), False, *[True] * 7)
    again = fw.quiz(DUEL)
    assert "7 of 8 right" in again.tally.html
    assert again.links.html == quiz.links.html != ""


@pytest.mark.parametrize(("game", "seed", "steps"), [(SOLO, 5, None), (DUEL, None, None), (FURNACE, 37, 25)])
def test_a_guided_game_comes_back_at_every_step(game, seed, steps):
    """Without `steps`, to the end of the game."""
    board, rng = fw.guided_game(game, seed=seed), random.Random(1)
    for _ in islice(count(), steps):
        if "button:next" in board.table.choices.by_key():
            board.table.click("button:next")
        elif board.state.to_move is None:
            break
        else:
            board.play(ff.bot("random", rng.random().hex()).choose(board.state))
        again = fw.guided_game(game, seed=seed)
        assert (again.record, again.model.screen.cursor, again.model.screen.met) == (
            board.record,
            board.model.screen.cursor,
            board.model.screen.met,
        )
        assert again.table.choices.prompt == board.table.choices.prompt
    assert not list(profile_path().parent.glob("games/*"))


def test_a_guided_game_keeps_its_redo_and_starting_afresh_can_be_taken_back():
    board = fw.guided_game(SOLO, seed=5)
    dealt = board.record
    board.play("high")
    played = board.record
    board.undo()
    again = fw.guided_game(SOLO, seed=5)
    again.redo()
    assert again.record == played
    again.table.click("offer:accept")
    assert again.record == fw.guided_game(SOLO, seed=5).record == dealt
    again.undo()
    assert fw.guided_game(SOLO, seed=5).record == played


def test_a_stale_page_that_is_only_looked_at_sets_nothing_back():
    stale, board = fw.guided_game(SOLO, seed=5), fw.guided_game(SOLO, seed=5)
    board.play("low")
    next(iter(stale.toolbar.toggles.values())).value = True
    assert fw.guided_game(SOLO, seed=5).record == board.record


def test_the_map_leads_to_the_first_lesson_not_yet_answered_rightly():
    assert onward(SOLO) == ("02-for-sale-basics.ipynb", "", "Begin here")
    answered("base.sell")  # the start notebook's lesson
    assert onward(SOLO) == ("02-for-sale-basics.ipynb#cell-id=base-bid", "base.bid", "Carry on here: Bidding")
    assert (onward(DUEL)[1], onward(FURNACE)[2]) == ("base.bid", "Begin here")
    answered(*rules_of("forsale-base"), *rules_of(SOLO), right=False)
    assert onward(SOLO)[1] == "base.bid"
    answered(*rules_of("forsale-base"))
    sit(fw.quiz(SOLO), *[True] * 12)  # which is no lesson
    assert onward(SOLO)[:2] == ("03-for-sale-solo.ipynb#cell-id=solo-buy-high", "solo.buy-high")
    assert fw.lesson("solo.buy-high", "solo.buy-middle").lesson.rule == "solo.buy-high"
    answered(*rules_of(SOLO))
    assert onward(SOLO)[0] == "03-for-sale-solo.ipynb#cell-id=guided-game"
    click_on(fw.guided_game(SOLO, seed=5), random.Random(1))
    assert onward(SOLO)[1:] == ("base.bid", "Practise: Bidding")
    answered(*rules_of("forsale-base"))
    assert onward(SOLO) == ("03-for-sale-solo.ipynb#cell-id=player-aid", "", "All done. Get the player aid")
    answered("solo.score", right=False)
    assert onward(SOLO)[1] == "solo.score"


def test_a_stale_page_sets_back_neither_a_guided_game_nor_a_quiz():
    stale, board = fw.guided_game(SOLO, seed=5), fw.guided_game(SOLO, seed=5)
    board.play("low"), board.play("low"), stale.play("high")
    assert fw.guided_game(SOLO, seed=5).record == board.record
    stale = fw.quiz(SOLO)
    sit(fw.quiz(SOLO), True, True, True), sit(stale, False)
    assert fw.quiz(SOLO).results == [True] * 3


def test_the_refresher_asks_the_missed_then_the_longest_unseen_and_moves_on():
    rules = rules_of(FURNACE)[:20]
    answered(*rules)
    answered(rules[15], rules[3], right=False)
    refresher = fw.refresher(seed=1)
    refresher.attempt.table.click(f"variant:{FURNACE}")
    assert set(refresher.rules) == {rules[15], *rules[:7]}
    sit(refresher, True, True)
    assert fw.refresher(seed=1).attempt.table.html == refresher.attempt.table.html
    sit(refresher, *[True] * 6)
    edit(lambda course: course["quizzes"][f"refresher {FURNACE} 1"].update(when="2020-01-01T20:00"))
    assert set(fw.refresher(FURNACE, seed=1).rules) == set(rules[7:15])


def test_progress_moves_to_another_computer_and_joins_what_was_begun_there(data_folder):
    answered("base.bid", "base.bid", "base.pass", "base.pass")
    quiz, board = sit(fw.quiz(SOLO), True), fw.guided_game(SOLO)
    board.play("high")
    downloaded = LearnerProgress(pytest.fail).download()
    shutil.rmtree(data_folder)
    answered("base.pass", right=False), answered("base.bid"), fw.quiz(SOLO).again(), fw.guided_game(SOLO).new_game()
    upload(panel := fw.progress(), downloaded.decode().replace("\n", "\r\n").encode("utf-16"))
    assert (badge(fw.lesson("base.bid")), badge(fw.lesson("base.pass"))) == ("known", "practised")
    assert (fw.quiz(SOLO).rules, fw.guided_game(SOLO).record) == (quiz.rules, board.record)
    upload(panel, downloaded)
    assert "adds nothing" in panel.note.html


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"format": 1, "cour', "does not open"),
        (b"format 1\ngame forsale-solo", "does not open"),
        (b'{"format": 1}', "holds no progress"),
        (b'{"format": 2, "course": {}}', "Upgrade"),
        (b'{"course": {"rules": {"base.bid": {"right": "<b>"}}}}', "damaged at “base.bid”"),
        (b" " * (2**20 + 1), "1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_upload_is_named_and_changes_nothing(content, words):
    answered("base.bid")
    before = profile_path().read_bytes()
    upload(panel := fw.progress(), content)
    assert words in panel.alert
    assert profile_path().read_bytes() == before


def test_a_reset_leaves_the_settings_and_can_be_undone_then_or_later(data_folder):
    remember("board", tutor=True)
    answered("base.bid", "base.bid")
    panel = fw.progress()
    for _ in range(2):  # a double click
        panel.reset.click()
    upload(panel, b"no progress")
    assert "does not open" in panel.alert and panel.note.html == ""
    assert (badge(fw.lesson("base.bid")), remembered("board")) == ("new", {"tutor": True})
    panel.undo.click()
    assert badge(fw.lesson("base.bid")) == "known"
    panel.reset.click()
    [kept] = data_folder.glob("progress-reset-*.json")
    upload(fw.progress(), kept.read_bytes())
    assert badge(fw.lesson("base.bid")) == "known"


@pytest.mark.parametrize(
    "damage",
    [
        lambda course: course["rules"].update({"base.pass": None}),
        lambda course: course["quizzes"][SOLO].update(results="yes"),
        lambda course: course["quizzes"][SOLO].update(rules=["furnace.bid"]),
        lambda course: course["guided"][SOLO].update(when="soon"),
        lambda course: course["guided"][SOLO].update(record="game forsale-solo\nhigh"),
        lambda course: course.update(guided=[]),
    ],
)
def test_damaged_progress_is_reported_and_kept_and_the_rest_goes_on(data_folder, damage):
    sit(fw.quiz(SOLO), True), fw.guided_game(SOLO).play("low"), answered("base.bid", "base.bid")
    edit(damage)
    damaged = json.loads(profile_path().read_text())["course"]
    [alert] = filter(None, (fw.quiz(SOLO).alert, fw.guided_game(SOLO).alert))
    [kept] = data_folder.glob("progress-damaged-*.json")
    assert (str(kept) in alert, json.loads(kept.read_text())["course"]) == (True, damaged)
    assert (badge(fw.lesson("base.bid")), fw.quiz(SOLO).alert, fw.guided_game(SOLO).alert) == ("known", "", "")


def test_the_course_goes_on_with_a_profile_that_does_not_open(data_folder):
    data_folder.mkdir()
    profile_path().write_text("{half")
    panels = [fw.progress(), fw.quiz(SOLO), fw.guided_game(SOLO), fw.refresher(), panel := fw.lesson("base.sell")]
    assert all("does not open, and has been kept" in each.alert for each in panels)
    answer_all(panel.attempt)
    assert badge(panel) == "practised"
    assert [path.read_text() for path in data_folder.glob("profile-damaged-*")] == ["{half"]


def test_the_course_goes_on_with_a_full_disk(monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    quiz = fw.quiz(SOLO)
    answer_all(quiz.attempt)
    assert (quiz.attempt.table.choices.prompt, "no space left" in quiz.alert) == ("Right!", True)


def test_only_the_latest_sittings_are_kept_and_what_a_later_version_adds_stays():
    answered("later.rule")
    edit(lambda course: course.update(later=1))
    for seed in range(52):
        fw.guided_game(SOLO, seed=seed).play("low")
    course = remembered("course")
    assert list(course["guided"]) == [f"{SOLO} {seed}" for seed in range(2, 52)]
    assert (course["later"], list(course["rules"])) == (1, ["later.rule"])


def test_released_progress_opens_whole():
    upload(panel := fw.progress(), (FIXTURES / "progress.json").read_bytes())
    assert (panel.alert, badge(fw.lesson("base.bid")), badge(fw.lesson("base.pass"))) == ("", "known", "practised")
    assert fw.quiz(SOLO).results == [True, False]
    assert fw.guided_game(SOLO, seed=5).state.scores["player"] == 12
