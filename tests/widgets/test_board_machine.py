"""A board under any order of commands: no view goes stale, and nothing that was played is lost."""

import itertools
import os
import re
import tempfile
from unittest import mock

import pytest
from clicking import drawer, moves_on_offer, upload
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.art.scene import stage
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.saved import own_games
from forsale_widgets.boards.screen import Drawer

pytestmark = pytest.mark.compiled
SEATINGS = [
    ("forsale-solo", ["person"]),
    ("forsale-duel", ["random", "person"]),
    ("forsale-duel", ["person", "person"]),
]
NUMBERS = st.integers(0, 99)


def leads_to(state, line):
    return line.history[: len(state.history)] == state.history


class BoardMachine(RuleBasedStateMachine):
    @initialize(seating=st.sampled_from(SEATINGS))
    def open_a_board(self, seating):
        self.folder, seeds = tempfile.TemporaryDirectory(), itertools.count(1)
        self.patches = [
            mock.patch.dict(os.environ, FORSALE_FURNACE_DATA=self.folder.name),
            mock.patch("secrets.randbelow", lambda _: next(seeds)),
        ]
        for patch in self.patches:
            patch.start()
        self.game, self.seats = seating
        self.board = fw.board(self.game, seats=self.seats)
        self.precious = set()  # finished games and long lines
        self.results = {}  # the first of each deal
        self.downloads = []
        self.is_saved = False  # whether the present was the last thing to be written

    def teardown(self):
        if hasattr(self, "board"):
            self.board.background.wait()
            self.board.close()
            for patch in self.patches:
                patch.stop()
            self.folder.cleanup()

    @property
    def line(self):
        """The game with all that can be redone."""
        return self.board.model.line.session.states[-1]

    @precondition(lambda self: self.board.state.to_move)
    @rule(choice=NUMBERS, times=st.sampled_from([1, 1, 4, 9, 40]))
    def move(self, choice, times):
        board, people = self.board, self.board.model.line.session.people
        behind = self.line.positions()[len(board.state.history) : -1]
        if sum(state.to_move in people and len(state.legal_moves()) > 1 for state in behind) >= 3:
            self.precious.add(self.line)
        for _ in range(times):
            while board.state.to_move and not moves_on_offer(board):
                board.table.click("button:go-on")
            if keys := list(moves_on_offer(board)):
                board.table.click(keys[choice % min(3, len(keys))])
        self.is_saved = True
        if not board.state.to_move:
            self.precious.add(board.state)
            self.results.setdefault(board.model.line.session.seed, board.state)

    @rule(times=st.sampled_from([1, 2, 3, 8]))
    def undo(self, times):
        session = self.board.model.line.session
        for _ in range(times):
            self.board.toolbar.undo.click()
        self.is_saved &= session is self.board.model.line.session

    @rule(times=st.sampled_from([1, 8]))
    def redo(self, times):
        for _ in range(times):
            self.board.toolbar.redo.click()

    @rule(waits=st.booleans())
    def hint(self, waits):
        self.board.toolbar.hint.click()
        if waits:
            self.board.background.wait()

    @rule(which=st.sampled_from([Drawer.REVIEW, Drawer.REVIEW, Drawer.FILES, Drawer.SETTINGS]))
    def open_a_drawer(self, which):
        drawer(self.board, which)

    @rule(number=st.integers(0, 1))
    def retry(self, number):
        review, line = drawer(self.board, Drawer.REVIEW), self.line
        self.board.background.wait()
        for retry in review.retries[number : number + 1]:
            retry.click()
        assert self.line == line

    @rule()
    def download(self):
        self.downloads.append(self.board.record)

    @precondition(lambda self: self.downloads)
    @rule(number=NUMBERS)
    def upload(self, number):
        upload(self.board, record := self.downloads[number % len(self.downloads)])
        assert self.board.record == record
        self.is_saved = False

    @rule()
    def new_game(self):
        self.board.new_game()
        self.is_saved = False

    @precondition(lambda self: self.board.model.line.offer)
    @rule()
    def accept_the_offer(self):
        self.board.table.click("offer:accept")
        self.is_saved = False

    @rule()
    def kill_and_resume(self):
        record, comes_back = self.board.record, self.is_saved and self.line.to_move
        self.board.close()
        self.board = fw.board(self.game, seats=self.seats)
        self.board.table.click("offer:accept")
        assert not comes_back or self.board.record == record
        self.is_saved = bool(comes_back)

    @invariant()
    def every_view_shows_the_models_position(self):
        board, model = self.board, self.board.model
        with model.lock:
            state, table, view = board.state, board.table, board.state.view(model.line.session.viewer)
            assert board.alert == "" and ff.read_record(board.record) == state
            assert table.scene.stage == stage(state, model.line.session.names)
            assert {score.seat: score.points for score in table.scene.scores} == view.scores
            assert len(re.findall(r'data-key="journal:\d', table.html)) == len(state.log)
            legal = set(map(str, state.legal_moves()))
            assert set(map(str, moves_on_offer(board).values())) in (legal, set())
            assert set(map(str, model.coach.advice.verdicts)) in (legal, set())
            assert board.toolbar.redo.disabled == (state == self.line) and leads_to(state, self.line)
            assert [name for name, toggle in board.toolbar.toggles.items() if toggle.value] == [
                model.screen.drawer
            ] * bool(model.screen.drawer)
            if model.screen.drawer is Drawer.REVIEW:
                review = board.drawers[Drawer.REVIEW]
                assert (review._reviewed, bool(review.scope.value)) == (self.line, state != self.line)
            assert "another page" not in table.html

    @invariant()
    def nothing_is_lost_or_counted_twice(self):
        saves, damaged = saved_games()
        kept = [saved.open().state for saved in saves]
        assert not damaged
        for line in self.precious:
            assert any(leads_to(line, other) for other in kept)
        if self.is_saved and self.line.to_move:
            assert self.board.state in kept
        if self.seats.count("person") == 1:
            counted = [saved.open() for saved in own_games(saves) if saved.finished]
            assert sorted(seed for _, seed in counted) == sorted(self.results)
            assert all(self.results[seed] == state for state, seed in counted)


TestBoardMachine = BoardMachine.TestCase
TestBoardMachine.settings = settings(max_examples=40, stateful_step_count=20)
