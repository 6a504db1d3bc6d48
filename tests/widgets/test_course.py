import re
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from learner import answer_all, give, wrong_picks

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.games import GAMES
from forsale_widgets.common.panel import close_all
from forsale_widgets.lessons.syllabus import rules_of, section_of

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = {path.name: nbformat.read(path, 4).cells for path in sorted(FOLDER.glob("0*.ipynb"))}
VARIANTS = ("forsale-solo", "forsale-duel", "furnace-solo")


def sources(name, kind):
    return [cell.source for cell in NOTEBOOKS[name] if cell.cell_type == kind]


@pytest.mark.parametrize("rule", ff.RULES)
def test_a_rules_link_leads_to_the_text_above_its_lesson(rule):
    name, cell_id = section_of("lesson", rule).link.split("#cell-id=")
    [place] = [n for n, cell in enumerate(NOTEBOOKS[name]) if cell.id == cell_id]
    text, below = NOTEBOOKS[name][place : place + 2]
    assert text.cell_type == "markdown"
    assert re.search(rf'fw\.lesson\(.*"{re.escape(rule)}"', below.source)


def test_every_rule_is_in_some_games_syllabus():
    assert {rule for game in GAMES for rule in rules_of(game)} == set(ff.RULES)


@pytest.mark.parametrize("game", VARIANTS)
def test_each_variant_ends_with_a_guided_game_a_quiz_and_an_aid(game):
    code = "\n".join(source for name in NOTEBOOKS for source in sources(name, "code"))
    assert re.findall(rf'fw\.(\w+)\("{game}"', code) == ["guided_game", "quiz", "player_aid"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_leads_on(name):
    prose, later = sources(name, "markdown"), [other for other in NOTEBOOKS if other > name]
    assert not later or f"({later[0]})" in prose[-1]
    assert all((FOLDER / link).exists() for text in prose for link in re.findall(r"\]\((.*?)\)", text))
    assert all(len(source.splitlines()) <= 4 for source in sources(name, "code"))


@pytest.mark.parametrize("game", GAMES)
def test_a_quiz_sends_the_learner_back_to_just_the_lessons_missed(game):
    before = len(ipywidgets.widgets.widget._instances)
    quiz = fw.quiz(game, seed=3)
    quiz.scope.index = len(quiz.scope.options) - 1
    attempt, table, missed = quiz.attempt, quiz.attempt.table, []
    assert sorted(quiz.rules) == sorted(rules_of(game))
    for n, rule in enumerate(quiz.rules):
        question = attempt.question
        assert not any(ff.RULES[rule].text in line for line in table.choices.lines)
        if n % 3:
            give(attempt, question.solution)
        else:
            give(attempt, picks := wrong_picks(question)[0])
            assert table.notice == question.why_not(question.answer(picks))
            assert ff.RULES[rule].text in table.choices.lines[-1]
            missed.append(rule)
        table.click("button:onward")
    missed.sort(key=rules_of(game).index)
    links = re.findall(r'href="(.*?)" data-rule="(.*?)"', quiz.links.html)
    assert links == [(section_of("lesson", rule).link, rule) for rule in missed]
    table.click("button:practise")
    assert repr(quiz._revision.children[0]) == f"<Lesson: {', '.join(missed)}>"
    table.click("button:again")
    assert sorted(quiz.rules) == sorted(missed)
    for _ in missed:
        answer_all(attempt)
        table.click(next(iter(table.choices.by_key())))
    assert table.choices.prompt.startswith("No slips")
    assert not quiz.links.html
    close_all([quiz])
    assert len(ipywidgets.widgets.widget._instances) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_guided_game_explains_each_rule_once_and_stays_out_of_the_history(game, data_folder):
    board, bot, explained = fw.guided_game(game, seed=3), ff.bot("random", 1), []
    while True:
        choices = board.table.choices
        explained += re.findall(r"★ New rule: (.*?)\. ", " ".join([*choices.lines, choices.note]))
        if "button:next" in choices.by_key():
            board.table.click("button:next")
        elif board.state.to_move:
            board.play(bot.choose(board.state))
        else:
            break
    assert sorted(explained) == sorted(ff.RULES[rule].title for rule in board.model.screen.met)
    assert len(set(board.model.screen.met)) == len(board.model.screen.met)
    assert {event.rule for event in board.state.log} <= set(board.model.screen.met) <= set(rules_of(game))
    assert [path.name for path in data_folder.rglob("?*.*")] == ["profile.json"]
    assert fw.history().results == []


@pytest.mark.parametrize("seed", range(6))
def test_the_duels_quiz_and_its_practice_have_two_seats(seed):
    quiz = fw.quiz("forsale-duel", seed=seed)
    for _ in quiz.rules:
        question = quiz.attempt.question
        assert question.at.start.game == "forsale-duel"
        give(quiz.attempt, wrong_picks(question)[0])
        assert "Player 3" not in quiz.attempt.table.html
        quiz.attempt.table.click("button:onward")
    quiz.attempt.table.click("button:practise")
    [practice] = quiz._revision.children
    for tab in range(len(quiz.rules)):
        practice.tabs.value = tab
        for _ in range(2):
            assert {question.at.start.game for question in practice.attempt.questions} == {"forsale-duel"}
            practice.another()
