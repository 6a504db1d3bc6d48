"""A board's model with no widget, and the runner of its slow work."""

import subprocess
import sys
import threading

import pytest

import forsale_furnace as ff
from forsale_widgets.boards.coaching import CoachRequest
from forsale_widgets.boards.line import Change
from forsale_widgets.boards.model import BoardModel
from forsale_widgets.boards.screen import Drawer, Pace
from forsale_widgets.boards.session import Session, seated
from forsale_widgets.common.background import Background


@pytest.fixture
def model():
    state = ff.new_game("forsale-solo")
    return BoardModel(Session(state, 1, seated(state)))


def test_watchers_hear_of_each_change_in_their_order_once_it_is_complete(model):
    heard = []
    for name in "ab":
        model.watch(lambda change, name=name: heard.append((name, change, model.line.state.round)))
    model.line.play("low")
    model.undo()
    changes = (Change.BEGUN, 1), (Change.PLAYED, 2), (Change.NAVIGATED, 1)
    assert heard == [(name, *change) for change in changes for name in "ab"]


def test_an_illegal_move_changes_nothing(model):
    heard, before = [], model.line.state
    model.watch(heard.append)
    with pytest.raises(ff.IllegalMove):
        model.line.play("low", "low")
    assert (model.line.state, heard) == (before, [Change.BEGUN])


@pytest.mark.parametrize(
    "command", [BoardModel.undo, lambda m: m.line.redo(), lambda m: m.line.new_game(), lambda m: m.line.play("low")]
)
def test_what_belongs_to_a_position_goes_with_it(model, command):
    model.line.play("low")
    model.coach.ask(CoachRequest())
    model.screen.show(0)
    command(model)
    assert (model.coach.question, model.screen.cursor) == (None, None)


def test_a_paced_move_starts_at_the_first_thing_that_another_did(model):
    model.screen.pace = Pace.WATCH
    model.line.play("high")
    assert (model.line.journal.entries[model.screen.cursor].event.kind, model.screen.watching) == ("take", True)


@pytest.mark.parametrize("drawer", Drawer)
def test_one_drawer_is_open_at_a_time_and_only_the_charts_stay_for_a_new_game(model, drawer):
    model.screen.open(Drawer.SETTINGS)
    model.screen.open(drawer)
    assert model.screen.drawer is drawer
    model.line.new_game()
    assert model.screen.drawer is (drawer if drawer is Drawer.CHARTS else None)


def test_the_model_loads_no_widget():
    script = "import sys, forsale_widgets.boards.model; print({'ipywidgets', 'anywidget'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_a_newer_job_ends_the_last_and_only_its_answer_arrives():
    background, go_on, heard = Background(lambda callback: callback), threading.Event(), []

    def slow(checkpoint):
        go_on.wait()
        checkpoint()
        heard.append("went on")

    background.run("owner", slow, heard.append, lambda: heard.append("failed"))
    background.run("owner", lambda _: go_on.wait() and "old", heard.append, None)
    background.run("owner", lambda _: "new", heard.append, None)
    go_on.set()
    background.wait()
    assert heard == ["new"]


def test_without_threads_the_work_is_done_on_the_spot(no_threads):
    background, heard = Background(lambda callback: callback), []
    background.run("owner", lambda _: "answer", heard.append, None)
    with pytest.raises(ZeroDivisionError):
        background.run("owner", lambda _: 1 / 0, None, lambda: heard.append("failed"))
    assert heard == ["answer", "failed"]


def test_work_that_yields_gives_its_result_or_ends_at_the_step_where_it_is_dropped(no_threads):
    background, heard = Background(lambda callback: callback), []

    def work(dropped_at):
        for step in range(3):
            heard.append(step)
            if step == dropped_at:
                background.drop("owner")
            yield
        return "answer"

    background.run("owner", lambda _: work(None), heard.append, None)
    background.run("owner", lambda _: work(1), heard.append, None)
    assert heard == [0, 1, 2, "answer", 0, 1]
