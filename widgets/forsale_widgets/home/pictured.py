"""In the browser's edition, a page that needs the full kit: its saved picture, and the way to the real thing."""

from forsale_furnace.storage import edition

from ..common.panel import Panel, full_kit
from ..lessons.sheet import Sheet

_PUZZLES = "This is a picture. The puzzles come from the expert's search, which needs {full_kit}."


class PicturedPuzzles(Panel):
    def __init__(self) -> None:
        super().__init__()
        words, picture = _PUZZLES.format(full_kit=full_kit()), edition.shipped("production.html").decode()
        self.arrange(Sheet(f'<div class="ff-prose"><h2>Production puzzles</h2><p>{words}</p>{picture}</div>'))
