"""A board in a notebook: one model, and its views laid out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from forsale_furnace import Move, State
from forsale_furnace.art.still import still
from forsale_furnace.coach import readiness
from forsale_furnace.rules.language import tr

from ..common.background import Background
from ..common.panel import Panel, close_all
from .line import Change
from .model import BoardModel
from .screen import Drawer
from .views import View
from .views.autosave import Autosaver, LevelOffer
from .views.charts import ChartsDrawer
from .views.coach import CoachWorker, CompileProgressBar
from .views.files import FilesDrawer
from .views.position import PositionDrawer
from .views.review import ReviewDrawer
from .views.settings import Preferences, SettingsDrawer
from .views.share import SharedNote, ShareDrawer
from .views.table import TableView
from .views.toolbar import Toolbar

_DRAWERS: dict[Drawer, type[View]] = {
    Drawer.SETTINGS: SettingsDrawer,
    Drawer.FILES: FilesDrawer,
    Drawer.SHARE: ShareDrawer,
    Drawer.CHARTS: ChartsDrawer,
    Drawer.REVIEW: ReviewDrawer,
    Drawer.POSITION: PositionDrawer,
}


class Board(Panel):
    """A playable game, made by `board` or `companion`. Use `state`, `record`, `play`, `undo`, `redo` and `new_game`.

    With `is_variant`, it offers to resume only a saved game that has the same options.
    """

    def __init__(self, model: BoardModel, autosave: bool = True, is_variant: bool = False) -> None:
        super().__init__()
        self.model, self.background = model, Background(self.guard)
        self.drawers: dict[Drawer, Any] = {}  # each is built when first opened
        shared = model, self, self.background
        if autosave:
            autosaver = Autosaver(*shared)  # before the table, so that the last move shown is always on disk
            if model.line.session.own and not model.line.session.saved:
                autosaver.offer_to_resume(is_variant)
            Preferences(*shared)
        self.table, self.toolbar = TableView(*shared).table, Toolbar(*shared)
        self._slot = widgets.VBox().add_class("ff-slot")
        model.watch(self._show_drawer)
        model.watch(self._keep_awake)
        if autosave:
            LevelOffer(*shared)
        self.add_class("ff-board")
        frame = widgets.HBox([self.table, self._slot]).add_class("ff-frame")
        self.shared_note = SharedNote(*shared).box
        self.arrange(self.toolbar.box, self.shared_note, frame)
        with model.lock:  # the expert's answer must not come before the view is whole
            self.thinking = CoachWorker(*shared, frame)
            self.preparing = CompileProgressBar(*shared, frame)

    @property
    def state(self) -> State:
        """The position on the board."""
        self._let_expert_move()
        return self.model.line.state

    @property
    def record(self) -> str:
        """The game so far as a record's text, with its seed and seats."""
        self._let_expert_move()
        return self.model.line.record

    def play(self, *moves: Move | str) -> None:
        """Make the moves, and let chance and the bots answer. An illegal move raises `IllegalMove`.

        >>> import forsale_widgets as fw
        >>> board = fw.board("forsale-solo", seed=1)
        >>> board.play("high")
        >>> board.state.holding("player").hand
        (22,)
        """
        with self._in_turn():
            self.model.line.play(*moves, tapped=False)

    def undo(self) -> None:
        """Take back your last decision, as the Undo button does.

        >>> import forsale_widgets as fw
        >>> board = fw.board("forsale-solo", seed=1)
        >>> board.play("high")
        >>> board.undo()
        >>> board.state.round
        1
        """
        with self._in_turn():
            self.model.undo()

    def redo(self) -> None:
        """Make the decision that was last taken back again, with the same luck.

        >>> import forsale_widgets as fw
        >>> board = fw.board("forsale-solo", seed=1)
        >>> board.play("high")
        >>> board.undo()
        >>> board.redo()
        >>> board.state.round
        2
        """
        with self._in_turn():
            self.model.line.redo()

    def new_game(self, seed: int | None = None) -> None:
        """Begin again with the same game, options and seats. Without a seed, the deal is a fresh one.

        >>> import forsale_widgets as fw
        >>> board = fw.board("forsale-solo")
        >>> board.new_game(seed=1)
        >>> board.state.properties
        (11, 21, 22)
        """
        with self._in_turn():
            self.model.line.new_game(seed)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        self._let_expert_move()
        with self.model.lock:
            yield
        self._let_expert_move()

    def _let_expert_move(self) -> None:
        """Wait for an expert whose turn it is. A person can go on clicking meanwhile, but a program needs its move."""
        if self.model.line.awaits_expert:
            readiness.wait_for(self.model.line.state.game)
        with self.model.lock:
            if self.model.line.awaits_expert:
                self.model.line.let_expert_move()

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        def locked(*args: Any) -> None:
            with self.model.lock:
                callback(*args)

        return super().guard(locked)

    def _show_drawer(self, _change: Change) -> None:
        drawer = self.model.screen.drawer
        if drawer and drawer not in self.drawers:
            self.drawers[drawer] = _DRAWERS[drawer](self.model, self, self.background)
            self.drawers[drawer].box.add_class("ff-drawer")
        self._slot.children = [self.drawers[drawer].box] if drawer else []
        # A comparison only hides the drawer, which so keeps its place in a long review.
        is_beside = drawer not in (None, Drawer.POSITION) and not self.model.coach.advice.comparison
        (self.add_class if is_beside else self.remove_class)("ff-has-drawer")
        (self.add_class if drawer is Drawer.POSITION else self.remove_class)("ff-editing")

    def _keep_awake(self, _change: Change) -> None:
        """Beside a real box, minutes may pass between two taps."""
        self.table.keeps_awake = bool(self.model.line.session.dice and self.model.line.state.to_move)

    def still(self) -> str:
        return still(self.table.scene).img()

    def summary(self) -> str:
        return tr("{game} board. {stage}", game=self.model.line.state.title, stage=self.table.scene.stage)

    def close(self) -> None:
        if hasattr(self, "drawers"):
            self.background.close()
            close_all(drawer.box for drawer in self.drawers.values())
        super().close()
