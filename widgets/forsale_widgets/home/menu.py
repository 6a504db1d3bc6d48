"""The app without code cells: a menu that opens one lesson, board, companion or list at a time."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from urllib.parse import quote, unquote

import ipywidgets as widgets

from forsale_furnace import RecordError
from forsale_furnace.art import COVERS, tile
from forsale_furnace.art.forsale import property_card
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_card
from forsale_furnace.art.money import cheque, coin_pile
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.still import still
from forsale_furnace.art.svg import Art
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO
from forsale_furnace.storage import edition
from forsale_furnace.storage.edition import IN_BROWSER
from forsale_furnace.storage.saves import saved_games

from ..boards.board import Board
from ..boards.model import BoardModel, Change
from ..boards.opening import board, companion
from ..boards.saved import latest_lines, own_games, resumed, uploaded
from ..boards.session import Session
from ..common.links import binder_warning, linked
from ..common.panel import Panel, choice, close_all, row
from ..lessons import strategy_card
from ..lessons.sheet import Sheet
from ..lessons.syllabus import chapters
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .address import Address, PageState
from .course import START, CoursePage
from .gallery import Gallery, cards
from .past_games import History, game_line, reopened

# In the browser's edition, a page that needs the full kit: its saved picture, and the way to the real thing.

_PUZZLES = "This is a picture. The puzzles come from the expert's search, which needs [the full kit]."


class PicturedPuzzles(Panel):
    def __init__(self) -> None:
        super().__init__()
        words, picture = linked(_PUZZLES), edition.shipped("production.html").decode()
        self.arrange(Sheet(f'<div class="ff-prose"><h2>Production puzzles</h2><p>{words}</p>{picture}</div>'))


# The three strategy cards on one page of the app.


class StrategyCards(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.game = self.watch(choice("", [(GAMES[game].title, game) for game in CARDS], FURNACE), self._show)
        self._card = widgets.VBox()
        self.arrange(row(self.game), self._card)
        self._show()

    def _show(self) -> None:
        close_all(self._card.children)
        self._card.children = [strategy_card(self.game.value)]


_CREDIT = "An unofficial kit. For Sale is by Stefan Dorra, and Furnace by Ivan Lashin."
_IN_PROGRESS = 2  # games that the menu shows
_MenuItem = tuple[str, str, list[Art], Callable[[], Panel]]

# The page that stands in for each notebook after the course's.
_PAGES: dict[int, Callable[[], Panel]] = {
    10: partial(board, SOLO),
    11: partial(board, DUEL),
    12: partial(board, BASE),
    13: partial(board, FURNACE),
    14: partial(companion, FURNACE),
    15: cards,
    16: lambda: _PRACTICE["production"](),
}


def _loaded(name: str) -> Panel:
    """The puzzles need numba, which the menu must not wait for."""
    page: Panel = getattr(import_module("forsale_widgets"), name)()
    return page


_PRACTICE: dict[str, Callable[[], Panel]] = {
    "strategy": StrategyCards,
    "production": PicturedPuzzles if IN_BROWSER else partial(_loaded, "production_puzzles"),
    "mistakes": partial(_loaded, "mistakes"),
}


def _menu(
    history: Callable[[], Panel], learn: Callable[[str], Panel], practise: Callable[[str], Panel]
) -> dict[str, tuple[str, dict[str, _MenuItem]]]:
    """By the id of each row and of each tile."""
    deck, house = standard_deck(), property_card
    works, die = [company_card(deck[card]) for card in ("C17", "C06", "S1")], icons.die(5).scaled(3)
    refresher = next(section for section in chapters()[START].sections if section.call == "refresher")
    course: dict[str, _MenuItem] = {
        "course": ("The course", "rule by rule", [house(1), works[2]], partial(learn, "")),
        "refresher": ("Refresher", "five minutes", [cheque(5)], partial(learn, f"{START}/{refresher.id}")),
    }
    boards: dict[str, _MenuItem] = {
        SOLO: ("For Sale solo", "against the dummy", COVERS[SOLO], partial(board, SOLO)),
        DUEL: ("For Sale for two", "a bot or a friend", COVERS[DUEL], partial(board, DUEL)),
        BASE: ("For Sale", "three to six seats", COVERS[BASE], partial(board, BASE)),
        FURNACE: ("Furnace solo", "against the automa", [works[0], icons.disc("automa", 4)], partial(board, FURNACE)),
    }
    companions: dict[str, _MenuItem] = {
        SOLO: ("For Sale companion", "runs the dummy", [coin_pile(3), house(18)], partial(companion, SOLO)),
        FURNACE: ("Furnace companion", "runs the automa", [die, works[2]], partial(companion, FURNACE)),
    }
    practice = {
        "strategy": ("Strategy cards", "to read or print", [house(30), icons.disc("player", 4)]),
        "production": (
            "Production puzzles",
            "in the full kit" if IN_BROWSER else "3 to 10 cards",
            [works[2], works[1]],
        ),
        "mistakes": ("My mistakes", "as puzzles", [cheque(0)]),
    }
    pages: dict[str, _MenuItem] = {
        "history": ("My games", "resume, review, progress", [cheque(15)], history),
        "cards": ("Furnace cards", "check and mend them", works[:2], cards),
    }
    return {
        "learn": ("Learn", course),
        "board": ("Play on the screen", boards),
        "companion": ("Beside your real box", companions),
        "page": ("Look back and check", pages),
        "practice": ("Get better", {key: (*tile_, partial(practise, key)) for key, tile_ in practice.items()}),
    }


def _found(game: str, kept: PageState) -> Session:
    """The game that an address names: the save that was opened, its latest line, or else a game with no move yet."""
    lines = [saved for saved in saved_games()[0] if saved.game_id == game]
    if lines:
        return resumed(next((saved for saved in lines if saved.path.name == kept.get("save")), latest_lines(lines)[0]))
    if game in (saved.game_id for saved in saved_games(deleted=True)[0]):
        raise RecordError("That game was deleted. It can be restored under My games.")
    if "record" not in kept:
        raise RecordError("That game is not among the saved games.")
    return uploaded(str(kept["record"]), known=game)


class App(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.page: Panel | None = None
        self._practice = "production"  # the page of practice that was last opened
        self.address = Address(self.guard(self._arrive), self.on_click(self._follow_link))
        self.menu = Table(self.on_click(lambda choice: self._go(choice.value())))
        self._bar = row(self.button("Menu", lambda: self._go(None), "chevron-left", "Your game stays saved"))
        self.add_class("ff-app")
        self._bar.add_class("ff-bar")
        self._body = widgets.VBox()
        self._credit = widgets.HTML(_CREDIT).add_class("ff-note")
        self._binder = binder_warning()
        self.arrange(self.address, self._bar, *self._binder, self.menu, self._body, self._credit)
        self._show(None)

    def _go(self, page: Panel | None) -> None:
        self.address.go(self.address.path, {}, is_new=True)
        self._show(page)

    def _learn(self, place: str) -> CoursePage:
        return CoursePage(place, self.guard(lambda place: self._go(self._learn(place))), _PAGES)

    def _practise(self, name: str) -> Panel:
        self._practice = name
        return _PRACTICE[name]()

    def _follow_link(self, link: str, rule: str) -> None:
        number, section = int(link[:2]), link.partition("#cell-id=")[2]
        self._practice = "production"  # if the link is to that notebook
        self._go(_PAGES[number]() if number in _PAGES else self._learn(f"{number}/{section}/{rule}"))

    def _arrive(self, path: str, kept: PageState) -> None:
        """By Reload, Back or Forward. A place that is no more leads to the menu."""
        (kind, _, name), page = path.partition("/"), None
        try:
            if kind == "game":
                page = Board(BoardModel(_found(unquote(name), kept)))
            elif kind == "learn":
                page = self._learn(name)
            elif kind == "practice" and name in _PRACTICE:
                page = self._practise(name)
            elif kind in ("games", "cards"):
                page = History(self._go) if kind == "games" else cards()
                page.go_to(kept | {"card": unquote(name)})
        finally:
            self._show(page)

    def _show(self, page: Panel | None) -> None:
        self.menu.layout.display = "none"
        self._follow(page)  # first, so that Reload is right as soon as the page shows
        close_all(self._body.children)
        self.page, self._body.children = page, [page] if page else []
        self._bar.layout.display, self.menu.layout.display = (None, "none") if page else ("none", None)
        for warning in self._binder:
            warning.layout.display = self.menu.layout.display
        fills_the_screen = isinstance(page, Board | Gallery)
        self._credit.layout.display = "none" if fills_the_screen else None
        (self.add_class if fills_the_screen else self.remove_class)("ff-has-board")
        (self.add_class if isinstance(page, CoursePage) else self.remove_class)("ff-has-course")
        if not page:
            self._draw_menu()

    def _follow(self, page: Panel | None) -> None:
        """Keep the address true of a page, or of the menu."""
        if isinstance(page, CoursePage):
            self.address.go(f"learn/{page.place}", {})
        elif isinstance(page, Board):
            page.model.watch(partial(self._follow_game, page.model))
        elif isinstance(page, Gallery | History):
            page.moved = partial(self._follow_page, page)
            page.moved()
        elif page:
            self.address.go(f"practice/{self._practice}", {})
        else:
            self.address.go("", {})

    def _follow_game(self, model: BoardModel, change: Change) -> None:
        if change is Change.BEGUN or (change is Change.PLAYED and model.left):
            saved = model.session.saved
            kept = {"save": saved.path.name} if saved else {"record": model.record}
            self.address.go(f"game/{quote(model.session.game_id, safe='')}", kept)

    def _follow_page(self, page: Gallery | History) -> None:
        path, card = "games" if isinstance(page, History) else "cards", page.place.get("card")
        opens_a_card = bool(card) and self.address.path == path
        place = f"{path}/{quote(card)}" if card else path, page.place
        if place != (self.address.path, self.address.kept):
            self.address.go(*place, is_new=opens_a_card)

    def _draw_menu(self) -> None:
        unfinished = [saved for saved in own_games(saved_games()[0]) if not saved.finished]
        lines = [game_line(saved, partial(reopened, saved)) for saved in unfinished[:_IN_PROGRESS]]
        rows: list[tuple[Zone, ...]] = (
            [(Zone("games", "In progress", tuple((piece,) for piece, _ in lines)),)] if lines else []
        )
        choices = {piece.key: choice for piece, choice in lines}
        zones = []
        for kind, (title, entries) in _menu(partial(History, self._go), self._learn, self._practise).items():
            pieces = []
            for key, (name, detail, arts, opener) in entries.items():
                pieces.append(Piece(f"{kind}:{key}", tile(arts), name))
                choices[f"{kind}:{key}"] = Choice(opener, name, detail)
            zones.append(Zone(kind, title, (tuple(pieces),), weight=len(pieces)))
        rows += [tuple(zones[:2]), tuple(zones[2:])]
        self.menu.show(Scene(GREEN_CLOTH, "For Sale and Furnace", (), tuple(rows)), Choices(pieces=choices))

    def still(self) -> str:
        return still(self.menu.scene).img()

    def summary(self) -> str:
        return "For Sale and Furnace: the menu"


def app() -> App:
    """A menu of the course, the boards, the companions, your games and the card gallery."""
    return App()
