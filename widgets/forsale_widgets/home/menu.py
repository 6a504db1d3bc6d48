"""The app without code cells: a menu that opens one board, companion or list at a time."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from forsale_furnace.art.forsale.properties import property_card
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_card
from forsale_furnace.art.money import cheque, coin_pile
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.still import still
from forsale_furnace.art.svg import Art, beside, rect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO

from ..boards.board import Board
from ..boards.opening import board, companion
from ..common.panel import Panel, close_all, row
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .gallery import cards
from .past_games import history

_CREDIT = "An unofficial kit. For Sale is by Stefan Dorra, and Furnace by Ivan Lashin."
_Entry = tuple[str, str, list[Art], Callable[[], Panel]]


def _menu() -> dict[str, tuple[str, dict[str, _Entry]]]:
    """By the id of each row and of each tile."""
    deck, house = standard_deck(), property_card
    works, die = [company_card(deck[card]) for card in ("C17", "C06", "S1")], icons.die(5).scaled(3)
    boards: dict[str, _Entry] = {
        SOLO: ("For Sale solo", "against the dummy", [house(30)], partial(board, SOLO)),
        DUEL: ("For Sale for two", "a bot or a friend", [house(8), house(25)], partial(board, DUEL)),
        BASE: ("For Sale", "three to six seats", [house(1), house(14), house(27)], partial(board, BASE)),
        FURNACE: ("Furnace solo", "against the automa", [works[0], icons.disc("automa", 4)], partial(board, FURNACE)),
    }
    companions: dict[str, _Entry] = {
        SOLO: ("For Sale companion", "runs the dummy", [coin_pile(3), house(18)], partial(companion, SOLO)),
        FURNACE: ("Furnace companion", "runs the automa", [die, works[2]], partial(companion, FURNACE)),
    }
    pages: dict[str, _Entry] = {
        "history": ("My games", "resume, review, progress", [cheque(15)], history),
        "cards": ("Furnace cards", "check them against yours", works[:2], cards),
    }
    return {
        "board": ("Play on the screen", boards),
        "companion": ("Beside your real box", companions),
        "page": ("Look back and check", pages),
    }


class App(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.page: Panel | None = None
        self.menu = Table(self.on_click(lambda choice: self._open(choice.value())))
        self._bar = row(self.button("Menu", lambda: self._open(None), "chevron-left", "Your game stays saved"))
        self.add_class("ff-app")
        self._bar.add_class("ff-bar")
        self._body = widgets.VBox()
        rows, choices = [], {}
        for kind, (title, entries) in _menu().items():
            pieces = []
            for key, (name, detail, arts, opener) in entries.items():
                tile = rect(0, 0, 150, 104, "#00000030", 9) + beside(arts, 6).centred(75, 52, 136, 90)
                pieces.append(Piece(f"{kind}:{key}", Art(tile, 150, 104), name))
                choices[f"{kind}:{key}"] = Choice(opener, name, detail)
            rows.append((Zone(kind, title, (tuple(pieces),)),))
        self.menu.show(Scene(GREEN_CLOTH, "For Sale and Furnace", (), tuple(rows)), Choices(pieces=choices))
        self._credit = widgets.HTML(_CREDIT).add_class("ff-note")
        self.arrange(self._bar, self.menu, self._body, self._credit)
        self._open(None)

    def _open(self, page: Panel | None) -> None:
        close_all(self._body.children)
        self.page, self._body.children = page, [page] if page else []
        self._bar.layout.display, self.menu.layout.display = (None, "none") if page else ("none", None)
        self._credit.layout.display = "none" if isinstance(page, Board) else None
        (self.add_class if isinstance(page, Board) else self.remove_class)("ff-has-board")

    def still(self) -> str:
        return still(self.menu.scene).img()

    def summary(self) -> str:
        return "For Sale and Furnace: the menu"


def app() -> App:
    """A menu of the boards, the companions, your games and the card gallery."""
    return App()
