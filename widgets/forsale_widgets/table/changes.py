"""A table's HTML as its difference from the last. Most of it is drawings and log lines that the page has already."""

import re
from typing import Any

_PART = re.compile(r"(<svg.*?</svg>|<li .*?</li>)", re.DOTALL)


class Changes:
    def __init__(self) -> None:
        self._serial = 0
        self._last: dict[str, int] = {}

    def of(self, html: str, whole: bool) -> dict[str, Any]:
        """Each part is a text, or its place among the parts of the table with the serial number before."""
        parts, last = list(filter(None, _PART.split(html))), {} if whole else self._last
        self._serial, self._last = self._serial + 1, {part: place for place, part in enumerate(parts)}
        return {"parts": [last.get(part, part) for part in parts], "serial": self._serial}
