"""What passes between a page and its kernel: clicks that come late, and tables sent as differences."""

import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from clicking import click_on

import forsale_widgets as fw
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.common import panel


@pytest.fixture
def sent(monkeypatch):
    """Says how long ago, by the page's own clock, the next messages were sent."""

    def sent(seconds, kind="comm_msg"):
        header = {"msg_type": kind, "session": "page", "date": datetime.now(UTC) - timedelta(seconds=seconds)}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: {"header": header}))
        monkeypatch.setattr(panel, "get_ipython", lambda: shell)

    monkeypatch.setattr(panel, "_min_message_age", {})
    return sent


@pytest.mark.parametrize("clock", [0, 3600, -3600])
def test_a_click_that_was_held_up_is_dropped_however_the_pages_clock_is_set(sent, clock):
    board = click_on(fw.board(seed=1), random.Random(1), 3)
    before = board.state
    sent(clock)
    board._alert._handle_custom_msg({"hello": True}, [])
    sent(clock + 60)
    board.toolbar.undo.click()
    board.table.click(f"property:{before.properties[0]}")
    board.toolbar.toggles[Drawer.SETTINGS].value = True
    assert (board.state, board.model.screen.drawer, board.alert) == (before, None, panel.LATE)
    assert not board.toolbar.toggles[Drawer.SETTINGS].value
    sent(clock)
    board.toolbar.undo.click()
    assert (board.state.round, board.alert) == (3, "")


def test_after_a_hello_a_clock_that_was_put_back_does_no_harm(sent):
    board = fw.board(seed=1)
    for age in 0, 3600:
        sent(age)
        board._alert._handle_custom_msg({"hello": True}, [])
    assert not panel.is_late()


def test_a_click_made_by_a_long_cell_is_never_late(sent):
    sent(0)
    panel.reset_clock_offset()
    sent(600, "execute_request")
    assert not panel.is_late()


def test_a_page_rebuilds_each_table_from_a_fraction_of_its_text():
    board, rng = fw.board("furnace-solo", seed=1), random.Random(1)
    table, sent, whole = board.table, 0, 0
    parts = table.shown["parts"]
    table._handle_custom_msg({"has": True}, [])
    while board.state.to_move:
        fresh = click_on(board, rng, 1).table.shown["parts"]
        parts = [part if isinstance(part, str) else parts[part] for part in fresh]
        assert "".join(parts) == table.html
        sent, whole = sent + len(str(fresh)), whole + len(table.html)
    assert sent < whole / 2
    turn = table.shown["turn"]
    table._handle_custom_msg({"has": False}, [])
    assert ("".join(table.shown["parts"]), table.shown["turn"]) == (table.html, turn)
