"""Keeps the pace, the tutor and the length of the steps in the user's profile."""

from typing import Any

from forsale_furnace.rules.arguments import key_of
from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage.own_deck import kept_deck
from forsale_furnace.storage.profile import remember, remembered

from ...common.panel import Panel
from ...games.real_table import FULL, SHORT
from ..line import Change
from ..model import BoardModel
from ..screen import Pace


class Preferences:
    """Boards and companions each have their own, since a pace that suits a screen is a nuisance beside a box."""

    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model, self._warn = model, panel.warn
        self._section = "companion" if model.line.session.dice else "board"
        try:
            kept = remembered(self._section)
        except SaveError as error:
            kept = {}
            self._warn(str(error))
        pace = next((pace for pace in Pace if pace.value == key_of(kept.get("pace"))), model.screen.pace)
        model.prefer(pace, kept.get("tutor") is True, key_of(kept.get("steps")) == SHORT)
        if model.line.has_deck and (problem := kept_deck().problem):
            self._warn(problem)
        self._kept = self._chosen()
        model.watch(self._changed)

    def _chosen(self) -> dict[str, Any]:
        model = self._model
        return {
            "pace": model.screen.pace.value,
            "tutor": model.coach.tutor,
            "steps": SHORT if model.screen.short else FULL,
        }

    def _changed(self, change: Change) -> None:
        if change is not Change.PREFERRED:
            return
        chosen = self._chosen()
        try:
            # Only what was changed here, so that another page's choice of the rest stands.
            remember(self._section, **dict(chosen.items() - self._kept.items()))
            self._kept = chosen
        except SaveError as error:
            self._warn(str(error))
