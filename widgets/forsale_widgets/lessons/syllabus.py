"""What the course teaches, and where: the rules of each game, and the notebooks read as chapters.

The map, the links and the app's pages all come from here.
"""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import catalogue
from forsale_furnace.storage.edition import shipped_notebooks

NOTEBOOK_ONLY = "notebook-only"  # a cell's tag
_CALL = re.compile(r"^fw\.(\w+)\((.*)\)$", re.MULTILINE)
PATHS = {SOLO: (2, 3), DUEL: (2, 4), FURNACE: (5, 6, 7, 8, 9)}  # the numbers of each variant's notebooks

_RULES = ByGame(
    "syllabus",
    {
        BASE: "base.setup base.bid base.pass base.win base.sell base.score",
        DUEL: "duel.setup duel.auction base.bid base.pass base.win duel.sell base.sell base.score",
        SOLO: (
            "solo.setup solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford "
            "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round solo.score"
        ),
        FURNACE: (
            "furnace.setup automa.capitalist "
            "furnace.bid automa.order dummy.place dummy.move-right automa.place automa.clash "
            "furnace.resolve furnace.compensation dummy.discard automa.resolve automa.compensation "
            "furnace.produce furnace.upgrade "
            "automa.resources automa.upgrade automa.extract automa.sell automa.shortfall automa.marker furnace.score "
            "capitalist.bonus capitalist.unbound capitalist.extra-disc capitalist.rerun capitalist.iron-upgrade"
        ),
    },
)


def rules_of(game: str) -> list[str]:
    """Return the ids of the rules that a game needs, in the order of play."""
    return _RULES[game].split()


class Section(NamedTuple):
    """A cell of text, and the code below it."""

    notebook: str
    id: str
    text: str
    code: str = ""

    @property
    def chapter(self) -> int:
        return int(self.notebook[:2])

    @property
    def heading(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ") if self.text.startswith("#") else ""

    @property
    def call(self) -> str:
        """The name of the `fw` call in its code, such as "lesson"."""
        return found[1] if (found := _CALL.search(self.code)) else ""

    @property
    def about(self) -> list[str]:
        """The rules or the game that its code names."""
        return re.findall(r'"(.*?)"', found[2]) if (found := _CALL.search(self.code)) else []

    @property
    def seed(self) -> int | None:
        return int(found[1]) if (found := re.search(r"seed=(\d+)", self.code)) else None

    @property
    def link(self) -> str:
        """Its address, as seen from a notebook in the same folder."""
        return f"{self.notebook}#cell-id={self.id}"


class Chapter(NamedTuple):
    opening: Section  # the title, and the words under it
    sections: list[Section]
    closing: str  # where to go next


def _chapter(notebook: str, cells: list[dict[str, Any]]) -> Chapter:
    sections: list[Section] = []
    for cell in cells:
        if NOTEBOOK_ONLY in cell["metadata"].get("tags", ()):
            continue
        if cell["cell_type"] == "markdown":
            sections.append(Section(notebook, cell["id"], catalogue().gettext("".join(cell["source"]))))
        else:
            sections[-1] = sections[-1]._replace(code="".join(cell["source"]))
    opening, *middle, closing = sections
    return Chapter(opening, middle, closing.text)


@cache
def chapters() -> dict[int, Chapter]:
    """Return the course's chapters, by the number in each notebook's name."""
    paths = (path for path in shipped_notebooks() if path.name.startswith("0"))
    return {int(path.name[:2]): _chapter(path.name, json.loads(path.read_bytes())["cells"]) for path in paths}


def section_of(call: str, about: str) -> Section:
    """Return the section with that call on that rule or game: the last one, as the start notebook borrows a lesson."""
    every = [section for chapter in chapters().values() for section in chapter.sections]
    return next(section for section in reversed(every) if section.call == call and about in section.about)
