"""In the browser's edition, a page that needs the full kit: its saved picture, and the way to the real thing."""

from forsale_furnace.storage import edition

from ..common.links import linked
from ..common.panel import Panel
from ..lessons.sheet import Sheet

_PUZZLES = "This is a picture. The puzzles come from the expert's search, which needs [the full kit]."


class PicturedPuzzles(Panel):
    def __init__(self) -> None:
        super().__init__()
        words, picture = linked(_PUZZLES), edition.shipped("production.html").decode()
        self.arrange(Sheet(f'<div class="ff-prose"><h2>Production puzzles</h2><p>{words}</p>{picture}</div>'))
