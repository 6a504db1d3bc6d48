"""After a run of wins or losses, the offer of another level."""

from functools import partial

from forsale_furnace.rules.levels import LEVELS

from ..line import Change, Notice
from ..model import BoardModel
from ..results import results, suggestion

_NEWEST = 100  # saves that are read, so that a last move takes no longer for having played much


class LevelOffer:
    """It reads the history, so it must watch after the autosave."""

    def __init__(self, model: BoardModel) -> None:
        self._model = model
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        model = self._model
        if change is not Change.PLAYED or model.line.state.to_move or not model.line.session.own or model.line.offer:
            return
        played = results(model.line.state.game, _NEWEST) if model.line.state.game in LEVELS else []
        if played and played[0].saved.game_id == model.line.session.game_id and (found := suggestion(played)):
            words, level = found
            model.line.propose(Notice(words, f"Play as {level.name}", partial(model.line.new_game, level=level)))
