"""The parts of a board. Each watches the model and sends it commands, and none imports another."""

from ...common.background import Background
from ...common.panel import Panel
from ..line import Change
from ..model import BoardModel


class View:
    """A part of a board. A subclass makes its widgets in `build`, and keeps them up to date in `changed`."""

    def __init__(self, model: BoardModel, panel: Panel, background: Background) -> None:
        self.model, self.panel, self.background = model, panel, background
        self.line, self.screen, self.coach = model.line, model.screen, model.coach
        self.build()
        model.watch(self.changed)

    def build(self) -> None:
        pass

    def changed(self, change: Change) -> None:
        raise NotImplementedError
