"""Rows of CSV, read and written.

The `csv` module cannot tell where a comment starts, and after one stray quote it takes the rest of a file for one cell.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ..rules.spelling import printable

SEPARATORS = ",;\t|，"

# A spreadsheet that expects semicolons starts a new cell after each one, and after each line end.
_CELL_START = r"(^|[;\n\t])"
_FORMULA = r"""(?=['" ]*[-=+@－＝＋＠])"""


@cache
def _cell(separator: str, comment: str) -> re.Pattern[str]:
    ends = re.escape(separator + comment) + r"\n"
    space = rf"[^\S{ends}]*"
    # A quote that ends its line is a ditto mark, if the next quote begins a cell and so cannot close it.
    ditto = rf'"[^\S\n]*\n[^"]*{re.escape(separator)}{space}"(?!")'
    return re.compile(rf'{space}(?!{ditto})"([^"]*(?:""[^"]*)*)"{space}(?![^{ends}])|[^{ends}]*')


def read_row(text: str, start: int, separator: str, comment: str = "") -> tuple[list[str], int]:
    """Return the cells of the row at `start`, and where the next row begins. Any letter of `comment` ends the row."""
    cells = []
    while found := _cell(separator, comment).match(text, start):
        cells.append(found[0] if found[1] is None else found[1].replace('""', '"'))
        start = found.end()
        if not text.startswith(separator, start):
            break
        start += 1
    return cells, text.find("\n", start) + 1 or len(text)


def read_rows(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Yield each row's cells, and its text."""
    start = 0
    while start < len(text):
        cells, end = read_row(text, start, separator)
        yield cells, text[start:end]
        start = end


def write_row(cells: Iterable[str]) -> str:
    return ",".join('"{}"'.format(c.replace('"', '""')) if re.search('[,;"\n#＃]', c) else c for c in cells)


def for_excel(text: str) -> bytes:
    """Return CSV as UTF-8. Excel needs a byte order mark unless all is ASCII, and some shells garble the mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")


def table_file(table: Any) -> bytes:
    """Return a DataFrame as a file in which no cell is a spreadsheet's formula. Negative numbers stay numbers."""
    safe = table.map(lambda cell: escape_formulas(printable(cell)) if isinstance(cell, str) else cell)
    safe.columns = [escape_formulas(str(name)) for name in table.columns]
    return for_excel(safe.to_csv(index=False, float_format="%.6g", lineterminator="\n"))


def escape_formulas(text: str) -> str:
    """Return a user's text with an apostrophe wherever a spreadsheet would start a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unescape_formulas(text: str) -> str:
    """Return the text as it was before `escape_formulas`."""
    return re.sub(_CELL_START + "'" + _FORMULA, r"\1", text)
