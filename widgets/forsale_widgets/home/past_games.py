"""The user's own games: results, progress, and a way back into each."""

from collections.abc import Callable
from datetime import date
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from forsale_furnace.art import COVERS
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.svg import Art, beside
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.levels import LEVELS, Level
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, sentences
from forsale_furnace.storage import backup, edition
from forsale_furnace.storage.saves import Saved, move_game, saved_games

from .. import charts
from ..boards.board import Board
from ..boards.model import BoardModel
from ..boards.results import result_of, results, suggestion
from ..boards.saved import is_beside_box, own_games, resumed, scores_of, stage_of, variant_of
from ..charts.live import ChartView
from ..common.panel import Panel, close_all, row
from ..common.transfer import Download, Upload
from ..table.choices import Choice, Choices, paged
from ..table.widget import Table
from .habits import Habits

_A_PAGE = 8
_CHART = tr("Chart my progress")
_SECRET = tr(
    "“Download everything” now holds a secret choice of an unfinished sale. Anyone who opens the zip can read it."
)


def _standing(saved: Saved) -> str:
    if found := result_of(saved):
        result = found.row
        drawn = saved.winner == DRAW and result["score"] == result["rival_score"]
        outcome = tr("Won, {own} to {rival}") if result["won"] else tr("Lost, {own} to {rival}")
        outcome = tr("Drawn, {own} to {rival}") if drawn else outcome
        return outcome.format(own=result["score"], rival=result["rival_score"])
    if saved.finished:
        return tr("Finished: {scores}", scores=scores_of(saved))
    return tr("{stage}: {scores}", stage=capital(stage_of(saved)), scores=scores_of(saved))


def reopened(saved: Saved) -> Board:
    return Board(BoardModel(resumed(saved)))


def game_line(saved: Saved, value: object) -> tuple[Piece, Choice]:
    """Return the piece that shows a game in a list, and the choice that gives `value` when it is tapped."""
    kind = tr("{game} · companion") if is_beside_box(saved) else tr("{game} · on screen")
    art = Art(beside(COVERS[saved.game], 4).centred(22, 22, 44, 44), 44, 44)
    when_and_what = " · ".join([tr("{time:%d %b %Y, %H:%M}", time=saved.modified), *variant_of(saved)])
    detail = f"{_standing(saved)}\n{when_and_what}"
    return Piece(f"game:{saved.game_id}", art), Choice(value, kind.format(game=GAMES[saved.game].title), detail)


class History(Panel):
    """The list of games. A board or a page of practice is handed to `opened`, or else takes the list's place."""

    def __init__(self, opened: Callable[[Panel], object] | None = None) -> None:
        super().__init__()
        self.board: Panel | None = None
        self.moved: Callable[[], object] = lambda: None  # called when `place` may have changed
        self.place: dict[str, Any] = {"page": 0, "deleted": False}
        self._opened = opened or self._show
        self.table = Table(self.on_click(lambda choice: choice.value()))
        self._chart, self._notes, self._body = ChartView(), widgets.HTML(), widgets.VBox()
        self.habits = Habits(self, self._practise)
        self._wants_chart = edition.current.has_threads  # or Altair's seconds of loading hold up every click
        self._chart_button = self.button(_CHART, self._ask_for_chart)
        self._download = Download(tr("Download everything"), self.guard(self._deliver))
        self._upload = Upload(tr("Upload…"), self.guard(self._receive), backup.MOST_ZIPPED)
        self._news, self.warning = widgets.HTML(), widgets.HTML().add_class("ff-warning")
        self.bar = widgets.IntProgress(description=tr("Uploading"), layout={"display": "none"})
        transfers, offer = row(self._download, self._upload), row(self._chart_button)
        self._list = widgets.VBox(
            [transfers, self.warning, self.bar, self._news, self.table, offer, self.habits, self._chart, self._notes]
        )
        self._way_back = row(self.button(tr("My games"), partial(self._show, None), "chevron-left"))
        self._refresh = {} if opened else {"refresh": Choice(self.refresh, tr("Refresh"))}
        self.arrange(self._list, self._way_back, self._body)
        self._show(None)

    def go_to(self, place: dict[str, Any]) -> None:
        page = place["page"] if type(place.get("page")) is int else 0
        self.place = {"page": page, "deleted": place.get("deleted") is True}
        self._draw()

    def refresh(self, just_deleted: str = "") -> None:
        (saves, damaged), (deleted, _) = saved_games(), saved_games(deleted=True)
        self._games = {False: own_games(saves, with_shared=True), True: own_games(deleted, with_shared=True)}
        self.warning.value = _SECRET * any(saved.holds_secret for saved in saves + deleted)
        self.warning.layout.display = None if self.warning.value else "none"
        played = self._played = results(saves)
        self.results = [result.row for result in played]
        by_game = ([result for result in played if result.saved.game == game] for game in LEVELS)
        self._suggestions = [(each[0].saved, *found) for each in by_game if (found := suggestion(each))]
        self._notes.value = "".join(f"<p>{escape(str(file))}</p>" for file in damaged)
        self._draw(just_deleted)
        self._draw_chart()

    def _draw_chart(self) -> None:
        self._chart.layout.display = None if self.results and self._wants_chart else "none"
        if self.results and self._wants_chart:
            self._chart.show(charts.progress(self.results))
        self._chart_button.layout.display = None if self.results and not self._wants_chart else "none"
        self.habits.show(self._played if self._wants_chart else [])

    def _ask_for_chart(self) -> None:
        self._chart_button.description = tr("Drawing the chart…")
        self._wants_chart = True
        try:
            self._draw_chart()
        except Exception:
            self._wants_chart = False  # or else the list could not be refreshed either
            raise
        finally:
            self._chart_button.description = _CHART

    def _say(self, *news: str) -> None:
        words = escape(sentences(*news))
        self._news.value = words and f'<div role="status" style="overflow-wrap: anywhere">{words}</div>'

    def _deliver(self) -> None:
        content, words = backup.download()
        self._download.deliver(f"forsale-furnace-{date.today()}.zip", content)
        self._say(*words)
        self.refresh()  # another page may have made a secret choice since

    def _receive(self, content: bytes) -> None:
        self._say()
        words, self.bar.value, self.bar.layout.display = [], 0, None
        try:
            words = backup.upload(content, lambda share: setattr(self.bar, "value", int(100 * share)))
        finally:  # a full disk may have let a part in
            self.bar.layout.display = "none"
            self._say(*words)
            self.refresh()

    def _draw(self, just_deleted: str = "") -> None:
        deleted = self.place["deleted"] = self.place["deleted"] and bool(self._games[True])
        saves, span, buttons = paged(
            self._games[deleted], self.place["page"], _A_PAGE, lambda page: self.go_to(self.place | {"page": page})
        )
        groups, choices = [], dict[str, Choice]()
        for saved in saves:
            move = partial(self._move, saved.game_id, not deleted)
            line, choice = game_line(saved, move if deleted else partial(self._open, saved))
            end = Piece(f"move:{saved.game_id}", Art("", 0, 0))
            choices |= {line.key: choice, end.key: Choice(move, tr("Restore") if deleted else tr("Delete"))}
            groups.append((line, end))
        prompt = tr("Tap a game to go on with it, or to look back on it.") if saves else tr("No game is saved yet.")
        if deleted:
            prompt, buttons["list"] = tr("Tap a game to restore it."), Choice(partial(self.go_to, {}), tr("My games"))
        elif just_deleted:
            prompt = tr("That game is deleted.")
            buttons["undo"] = Choice(partial(self._move, just_deleted, False), tr("Undo"))
        if self._games[True] and not deleted:
            buttons["deleted"] = Choice(partial(self.go_to, {"deleted": True}), tr("Deleted games"))
        lines = []
        for last, words, level in () if deleted else self._suggestions:
            lines.append(words)
            play = partial(self._play, last, level)
            buttons[f"level:{level.game}"] = Choice(play, tr("Play as {level}", level=level.name), look="primary")
        rows = ((Zone("games", span, tuple(groups)),),) if saves else ()
        scene = Scene(GREEN_CLOTH, tr("Deleted games") if deleted else tr("My games"), (), rows)
        self.moved()  # first, so that Reload is right as soon as the place shows
        self.table.show(scene, Choices(prompt, "", choices, buttons | self._refresh, lines))

    def _move(self, game: str, deleted: bool) -> None:
        move_game(game, deleted)
        self._say()
        self.refresh(game * deleted)

    def _open(self, saved: Saved) -> None:
        self._opened(reopened(saved))

    def _practise(self, page: Panel) -> None:
        self._opened(page)
        self._way_back.children[0].focus()  # which scrolls back up from the end of the list

    def _play(self, last: Saved, level: Level) -> None:
        """Start a game like the last one, at another level."""
        board = reopened(last)
        board.model.line.new_game(level=level)
        self._opened(board)

    def _show(self, board: Panel | None) -> None:
        close_all(self._body.children)
        self._say()
        self.board, self._body.children = board, [board] if board else []
        self._list.layout.display, self._way_back.layout.display = ("none", None) if board else (None, "none")
        if board:
            self.habits.show([])  # or its reviews would slow the game
        else:
            self.refresh()

    def still(self) -> str:
        covers = beside([beside(cover, 4) for cover in COVERS.values()], 24).img()
        words = tr("The games that you play on the boards are listed here, with a chart of your progress.")
        return f"{covers}<p>{words}</p>"

    def summary(self) -> str:
        return tr("Your games")


def history() -> History:
    """Return the list of your saved games, with charts of your progress. Lessons and retries are left out.

    Its `results` has a row for each game finished from the set-up, as `fw.charts.progress` takes them.

    >>> import forsale_widgets as fw
    >>> fw.history().results  # before your first game
    []
    """
    return History()
