"""The course as its notebooks have it. The map, the links and the app's pages all come from here."""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from forsale_furnace.storage.edition import shipped_notebooks

NOTEBOOK_ONLY = "notebook-only"  # a cell's tag
_CALL = re.compile(r"^fw\.(\w+)\((.*)\)$", re.MULTILINE)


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
        """The name of the kit's call that it shows."""
        return found[1] if (found := _CALL.search(self.code)) else ""

    @property
    def about(self) -> list[str]:
        """That call's rules, or its game."""
        return re.findall(r'"(.*?)"', found[2]) if (found := _CALL.search(self.code)) else []

    @property
    def seed(self) -> int | None:
        return int(found[1]) if (found := re.search(r"seed=(\d+)", self.code)) else None

    @property
    def link(self) -> str:
        """From a notebook in the same folder."""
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
            sections.append(Section(notebook, cell["id"], "".join(cell["source"])))
        else:
            sections[-1] = sections[-1]._replace(code="".join(cell["source"]))
    opening, *middle, closing = sections
    return Chapter(opening, middle, closing.text)


@cache
def chapters() -> dict[int, Chapter]:
    """By the number in the notebook's name."""
    paths = (path for path in shipped_notebooks() if path.name.startswith("0"))
    return {int(path.name[:2]): _chapter(path.name, json.loads(path.read_bytes())["cells"]) for path in paths}


def section_of(call: str, about: str) -> Section:
    """The start notebook borrows a lesson, so the last to have one is its home."""
    every = [section for chapter in chapters().values() for section in chapter.sections]
    return next(section for section in reversed(every) if section.call == call and about in section.about)
