"""The app without code cells: a menu that opens one lesson, board, companion or list at a time."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import ipywidgets as widgets
import traitlets

from forsale_furnace import GameError, RecordError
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
from forsale_furnace.rules.errors import cause_of
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO
from forsale_furnace.rules.language import catalogue, current, forced, languages, remember, switch_notice, tr
from forsale_furnace.storage.edition import IN_BROWSER
from forsale_furnace.storage.saves import Saved, saved_games

from ..boards.board import Board
from ..boards.line import Change
from ..boards.model import BoardModel
from ..boards.opening import board, companion, position_editor
from ..boards.saved import latest_lines, own_games, resumed, uploaded
from ..boards.screen import Drawer
from ..boards.session import Session
from ..common.links import binder_warning
from ..common.panel import KitWidget, Panel, choice, close_all, row, script
from ..editor.panel import Editor
from ..lessons import strategy_card
from ..lessons.syllabus import chapters
from ..practice.drill import PRINCIPLES, Drill, drill
from ..practice.mistakes import Mistakes, mistakes
from ..practice.production import production_puzzles
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .course import START, CoursePage
from .gallery import Gallery, cards
from .past_games import History, game_line, reopened

PageState = dict[str, Any]  # what a page needs beyond its path. The browser keeps it with that step of its history

_CREDIT = tr("An unofficial kit. For Sale is by Stefan Dorra, and Furnace by Ivan Lashin.")
_IN_PROGRESS = 2  # games that the menu shows
# The menu's rows of zones. A tile's key begins with that of its zone.
_ROWS = (
    {"learn": tr("Learn"), "board": tr("Play on the screen"), "page": tr("Look back and check")},
    {"companion": tr("Beside your real box"), "practice": tr("Get better")},
)
# The tile that stands in for each notebook after the course's.
_NOTEBOOK_TILES = {
    10: f"board:{SOLO}",
    11: f"board:{DUEL}",
    12: f"board:{BASE}",
    13: f"board:{FURNACE}",
    14: f"companion:{FURNACE}",
    15: "page:cards",
    16: "practice:production",
}


def language_switch(code: str, is_fixed: bool = False) -> str:
    """Return, as HTML for a page in that language, a link to each other one and the notice about translations."""
    tr = catalogue(code).gettext
    offline = escape(tr("That language has not been downloaded yet. Connect to the internet, and try again."))
    others = {other: name for other, name in languages().items() if other != code and not is_fixed}
    link = '<a href="#" lang="{0}" data-language="{0}" data-offline="{2}">{1}</a>'
    links = "".join(link.format(other, name, offline) for other, name in others.items())
    return f'<div class="ff-languages">{links}<span>{escape(switch_notice(code))}</span></div>'


class StrategyCards(Panel):
    """The three strategy cards on one page."""

    def __init__(self) -> None:
        super().__init__()
        self.game = self.watch(choice("", [(GAMES[game].title, game) for game in CARDS], FURNACE), self._show)
        self._card = widgets.VBox()
        self.arrange(row(self.game), self._card)
        self._show()

    def _show(self) -> None:
        close_all(self._card.children)
        self._card.children = [strategy_card(self.game.value)]

    def summary(self) -> str:
        return tr("Strategy cards")


class _Tile(NamedTuple):
    arts: list[Art]
    name: str
    detail: str
    page: Callable[[], Panel]


def _tiles(
    history: Callable[[], Panel], editor: Callable[[], Panel], learn: Callable[[str], Panel]
) -> dict[str, _Tile]:
    """Return the menu's tiles by their keys. `learn` makes the page for a place in the course."""
    works = [company_card(standard_deck()[card]) for card in ("C17", "C06", "S1")]
    house, die = property_card, icons.die(5).scaled(3)
    my_disc, its_disc = icons.disc("player", 4), icons.disc("automa", 4)
    refresher = next(section for section in chapters()[START].sections if section.call == "refresher")
    return {
        "learn:course": _Tile([house(1), works[2]], tr("The course"), tr("rule by rule"), partial(learn, "")),
        "learn:refresher": _Tile(
            [cheque(5)], tr("Refresher"), tr("five minutes"), partial(learn, f"{START}/{refresher.id}")
        ),
        f"board:{SOLO}": _Tile(COVERS[SOLO], tr("For Sale solo"), tr("against the dummy"), partial(board, SOLO)),
        f"board:{DUEL}": _Tile(COVERS[DUEL], tr("For Sale for two"), tr("a bot or a friend"), partial(board, DUEL)),
        f"board:{BASE}": _Tile(COVERS[BASE], tr("For Sale"), tr("three to six seats"), partial(board, BASE)),
        f"board:{FURNACE}": _Tile(
            [works[0], its_disc], tr("Furnace solo"), tr("against the automa"), partial(board, FURNACE)
        ),
        f"companion:{SOLO}": _Tile(
            [coin_pile(3), house(18)], tr("For Sale companion"), tr("runs the dummy"), partial(companion, SOLO)
        ),
        f"companion:{FURNACE}": _Tile(
            [die, works[2]], tr("Furnace companion"), tr("runs the automa"), partial(companion, FURNACE)
        ),
        "companion:position": _Tile([my_disc, works[1]], tr("Any position"), tr("set up, or join midway"), editor),
        "page:history": _Tile([cheque(15)], tr("My games"), tr("resume, review, progress"), history),
        "page:cards": _Tile(works[:2], tr("Furnace cards"), tr("check and mend them"), cards),
        "practice:strategy": _Tile([house(30), my_disc], tr("Strategy cards"), tr("to read or print"), StrategyCards),
        "practice:drill": _Tile([works[1], my_disc], tr("Furnace drills"), tr("by principle"), drill),
        "practice:production": _Tile(
            [works[2], works[1]], tr("Production puzzles"), tr("3 to 10 cards"), production_puzzles
        ),
        "practice:mistakes": _Tile([cheque(0)], tr("My mistakes"), tr("as puzzles"), mistakes),
    }


class Address(KitWidget):
    """The app's place in the browser's address and history, so that Reload, Back and Forward work.

    It calls `arrived` when the browser has come to a place by itself, `open_drawer` when only the place's drawer
    differs, `follow` with a link to a notebook, and `switch` with the language that is clicked.
    """

    _esm = script("address.js")
    page = traitlets.Dict({"lang": current(), "title": tr("For Sale and Furnace")}).tag(sync=True)

    def __init__(
        self,
        arrived: Callable[[str, PageState], object],
        open_drawer: Callable[[str], object],
        follow: Callable[[str, str], object],
        switch: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.add_class("ff-address")
        self.path, self.kept, self._arrived, self.follow = "", PageState(), arrived, follow
        self.open_drawer, self.switch = open_drawer, switch
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        if "link" in content:
            self.follow(content["link"], content["rule"])
        elif content.get("language") in languages():
            self.switch(content["language"])
        elif "drawer" in content:
            self.open_drawer(content["drawer"])
        else:
            self.arrive(content["path"], content["kept"])

    def arrive(self, path: str, kept: PageState) -> None:
        self.path, self.kept = path, kept
        try:
            self._arrived(path, kept)
        finally:
            self.go(self.path, self.kept)  # the page waits for an answer

    def go(self, path: str, kept: PageState, is_new: bool = False) -> None:
        """Change the address. A new place is one more step in the history, and any other replaces the present one."""
        self.send({"from": self.path, "to": path, "kept": kept, "is_new": is_new})
        self.path, self.kept = path, kept


def _game_at(game: str, kept: PageState) -> Session:
    """Return the game with this id: the save that was opened, its latest line, or else a game with no move yet."""
    lines = [saved for saved in saved_games()[0] if saved.game_id == game]
    if lines:
        return resumed(next((saved for saved in lines if saved.path.name == kept.get("save")), latest_lines(lines)[0]))
    if game in (saved.game_id for saved in saved_games(deleted=True)[0]):
        raise RecordError(tr("That game was deleted. It can be restored under My games."))
    if "record" not in kept:
        raise RecordError(tr("That game is not among the saved games."))
    return uploaded(str(kept["record"]), known=game)


def _open_drawer(page: Panel | None, name: object) -> None:
    """Open that drawer of the page's board, if it has one. Any other name closes the drawer."""
    if isinstance(shown := page.shown if isinstance(page, CoursePage) else page, Board):
        with shown.model.lock:
            shown.model.screen.open(Drawer.__members__.get(str(name)))


class App(Panel):
    """Shows the menu, or else one `page`."""

    def __init__(self) -> None:
        super().__init__()
        self.page: Panel | None = None
        self._tiles = _tiles(
            partial(History, self._go), partial(position_editor, None, self._go, None, {}), self._course_page
        )
        open_drawer = self.guard(lambda name: _open_drawer(self.page, name))
        follow, switch = self.on_click(self._follow_link), self.on_click(self._switch_language)
        self.address = Address(self.guard(self._arrive), open_drawer, follow, switch)
        self.menu = Table(self.on_click(lambda choice: choice.value()))
        self._bar = row(self.button(tr("Menu"), lambda: self._go(None), "chevron-left", tr("Your game stays saved")))
        self.add_class("ff-app")
        self._bar.add_class("ff-bar")
        self._body = widgets.VBox()
        is_fixed = bool(forced()) and not IN_BROWSER  # where the page itself sets the variable
        self._credit = widgets.HTML(language_switch(current(), is_fixed) + _CREDIT).add_class("ff-note")
        self._binder = binder_warning()
        self.arrange(self.address, self._bar, *self._binder, self.menu, self._body, self._credit)
        self._show(None)

    def _go(self, page: Panel | None, path: str = "") -> None:
        self.address.go(self.address.path, {}, is_new=True)
        self._show(page, path)

    def _switch_language(self, code: str) -> None:
        """Remember the choice, and reload the page, which starts a kernel in that language at the same place."""
        try:
            remember(code)
        except OSError as error:
            raise GameError(tr("The language could not be saved: {cause}.", cause=cause_of(error))) from None
        self.address.send({"reload": True})

    def _open_tile(self, key: str) -> None:
        self._go(self._tiles[key].page(), key.replace(":", "/"))

    def _resume(self, saved: Saved) -> None:
        self._go(reopened(saved))

    def _course_page(self, place: str) -> CoursePage:
        return CoursePage(place, self.guard(lambda place: self._go(self._course_page(place))), _NOTEBOOK_TILES)

    def _follow_link(self, link: str, rule: str) -> None:
        number, section = int(link[:2]), link.partition("#cell-id=")[2]
        if number in _NOTEBOOK_TILES:
            self._open_tile(_NOTEBOOK_TILES[number])
        else:
            self._go(self._course_page(f"{number}/{section}/{rule}"))

    def _arrive(self, path: str, kept: PageState) -> None:
        """Show the place that Reload, Back or Forward has led to, or the menu if that place is no more."""
        (kind, _, name), page = path.partition("/"), None
        try:
            if kind == "game":
                page = Board(BoardModel(_game_at(unquote(name), kept)))
            elif kind == "link":
                page = Board(BoardModel(uploaded(f"#{path}")))
            elif kind == "learn":
                page = self._course_page(name)
            elif kind == "drill":
                page = drill(name if name in PRINCIPLES else None)
            elif kind == "mistakes" and name in GAMES:
                page = mistakes(name)
            elif kind in ("practice", "companion") and f"{kind}:{name}" in self._tiles:
                page = self._tiles[f"{kind}:{name}"].page()
            elif kind in ("games", "cards"):
                page = History(self._go) if kind == "games" else cards()
                page.go_to(kept | {"card": unquote(name)})
            _open_drawer(page, kept.get("drawer"))
        finally:
            self._show(page, path)

    def _show(self, page: Panel | None, path: str = "") -> None:
        self.menu.layout.display = "none"
        self._keep_address(page, path)  # first, so that Reload is right as soon as the page shows
        close_all(self._body.children)
        self.page, self._body.children = page, [page] if page else []
        if not page:
            self._draw_menu()  # before it is shown, so that no tile moves under a finger
        self._bar.layout.display, self.menu.layout.display = (None, "none") if page else ("none", None)
        for warning in self._binder:
            warning.layout.display = self.menu.layout.display
        fills_the_screen = isinstance(page, Board | Editor | Gallery)
        self._credit.layout.display = "none" if fills_the_screen else None
        (self.add_class if fills_the_screen else self.remove_class)("ff-has-board")
        (self.add_class if isinstance(page, CoursePage) else self.remove_class)("ff-has-course")

    def _keep_address(self, page: Panel | None, path: str) -> None:
        """Make the address name a page, and follow it as it changes. `path` is for a page that has only one place."""
        if isinstance(page, Board):
            page.model.watch(partial(self._follow_game, page.model, ""))
        elif isinstance(page, CoursePage) and isinstance(page.shown, Board):
            page.shown.model.watch(partial(self._follow_game, page.shown.model, f"learn/{page.place}"))
        elif isinstance(page, CoursePage):
            self.address.go(f"learn/{page.place}", {})
        elif isinstance(page, Drill):
            page.moved = lambda: self.address.go(f"drill/{page.principle or ''}", {})
            page.moved()
        elif isinstance(page, Mistakes):  # which My games opens too
            self.address.go(f"mistakes/{page.game}" if page.game else "practice/mistakes", {})
        elif isinstance(page, Gallery | History):
            page.moved = partial(self._follow_page, page)
            page.moved()
        else:
            self.address.go(path if page else "", {})

    def _follow_game(self, model: BoardModel, course_path: str, change: Change) -> None:
        if change in (Change.BEGUN, Change.DRAWER) or (change is Change.PLAYED and model.line.left):
            saved, drawer = model.line.session.saved, model.screen.drawer
            kept = {"save": saved.path.name} if saved else {"record": model.line.record}
            path = course_path or f"game/{quote(model.line.session.game_id, safe='')}"
            self.address.go(path, kept | {"drawer": drawer and drawer.name})

    def _follow_page(self, page: Gallery | History) -> None:
        path, card = "games" if isinstance(page, History) else "cards", page.place.get("card")
        opens_a_card = bool(card) and self.address.path == path
        place = f"{path}/{quote(card)}" if card else path, page.place
        if place != (self.address.path, self.address.kept):
            self.address.go(*place, is_new=opens_a_card)

    def _draw_menu(self) -> None:
        unfinished = [saved for saved in own_games(saved_games()[0], with_shared=True) if not saved.finished]
        games = dict(game_line(saved, partial(self._resume, saved)) for saved in unfinished[:_IN_PROGRESS])
        rows = [tuple(self._zone(key, title) for key, title in zones.items()) for zones in _ROWS]
        if games:
            rows.insert(0, (Zone("games", tr("In progress"), tuple((piece,) for piece in games)),))
        choices = {piece.key: choice for piece, choice in games.items()}
        choices |= {key: Choice(partial(self._open_tile, key), t.name, t.detail) for key, t in self._tiles.items()}
        scene = Scene(GREEN_CLOTH, tr("For Sale and Furnace"), (), tuple(rows))
        self.menu.show(scene, Choices(pieces=choices), same_turn=True)  # a tile means the same after a redraw

    def _zone(self, zone: str, title: str) -> Zone:
        pieces = tuple(Piece(key, tile(t.arts), t.name) for key, t in self._tiles.items() if key.startswith(zone))
        return Zone(zone, title, (pieces,), weight=len(pieces))

    def still(self) -> str:
        return still(self.menu.scene).img()

    def summary(self) -> str:
        return tr("For Sale and Furnace: the menu")


def app() -> App:
    """Return the app: a menu of the course, the boards, the companions, your games and the card gallery.

    >>> import forsale_widgets as fw
    >>> fw.app()
    <For Sale and Furnace: the menu>
    """
    return App()
