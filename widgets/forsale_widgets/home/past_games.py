"""The user's own games: results, progress, and a way back into each."""

from html import escape
from typing import Any

import ipywidgets as widgets

from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.state import DRAW
from forsale_furnace.storage.saves import Saved, saved_games

from .. import charts
from ..boards.board import Board
from ..boards.model import BoardModel
from ..boards.saved import describe, own_games, resumed
from ..boards.session import PERSON
from ..charts.live import ChartView
from ..common.panel import Panel, close_all, row

_LISTED = 15


def _result(saved: Saved) -> dict[str, Any] | None:
    """For a finished game with one person in it. With several there is no "you"."""
    sitters = str(saved.board.get("seats", PERSON)).split()
    people = [seat for seat, sitter in zip(saved.scores, sitters, strict=False) if sitter == PERSON]
    if not saved.finished or len(people) != 1:
        return None
    rival = max(score for seat, score in saved.scores.items() if seat != people[0])
    return {
        "finished": saved.modified,
        "game": saved.game,
        "score": saved.scores[people[0]],
        "rival_score": rival,
        "won": saved.winner == people[0],
    }


def _line(saved: Saved) -> str:
    if result := _result(saved):
        drawn = saved.winner == DRAW and result["score"] == result["rival_score"]
        outcome = "Drawn" if drawn else "Won" if result["won"] else "Lost"
        scores = f"{result['score']} to {result['rival_score']}"
    else:
        outcome, scores = "Finished" if saved.finished else "Unfinished", " to ".join(map(str, saved.scores.values()))
    cells = (f"{saved.modified:%d %b %Y, %H:%M}", GAMES[saved.game].title, outcome, scores)
    return f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"


class History(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.board: Board | None = None
        self._chart, self._list, self._opened = ChartView(), widgets.HTML(), widgets.VBox()
        self.games = widgets.Dropdown(description="Game")
        self.open = self.button("Open on a board", self._open)
        controls = row(self.games, self.open, self.button("Refresh", self.refresh, "refresh"))
        self.arrange(self._chart, self._list, controls, self._opened)
        self.refresh()

    def refresh(self) -> None:
        saves, damaged = saved_games()
        self._saves = own_games(saves)
        self.results = [result for saved in self._saves if (result := _result(saved))]
        self._chart.layout.display = None if self.results else "none"
        if self.results:
            import pandas as pd

            self._chart.show(charts.progress(pd.DataFrame(self.results)))
        head = "".join(f"<th>{title}</th>" for title in ("When", "Game", "Result", "Score"))
        table = f'<table class="ff-list"><tr>{head}</tr>{"".join(map(_line, self._saves[:_LISTED]))}</table>'
        notes = "".join(f"<p>{escape(str(file))}</p>" for file in damaged)
        self._list.value = (table if self._saves else self.still()) + notes
        self.games.options = [(describe(saved), n) for n, saved in enumerate(self._saves)]
        self.games.index = 0 if self._saves else None
        self.open.disabled = self.games.disabled = not self._saves

    def _open(self) -> None:
        saved = self._saves[self.games.index]
        board = Board(BoardModel(resumed(saved)))
        close_all(self._opened.children)
        self.board, self._opened.children = board, [board]

    def still(self) -> str:
        return "<p>The games that you play on the boards are listed here, with a chart of your progress.</p>"

    def summary(self) -> str:
        return "Your games"


def history() -> History:
    """Your saved games and a chart of your progress. Lessons, simulations and retries are left out."""
    return History()
