"""The app's place in the browser's address and history, so that Reload, Back and Forward work."""

from collections.abc import Callable
from typing import Any

import anywidget

from ..common.panel import static

Kept = dict[str, Any]  # what a page needs beyond its path. The browser keeps it with that step of its history


class Address(anywidget.AnyWidget):
    """Calls `arrived` when the browser has come to a place by itself."""

    _esm = static("address.js")

    def __init__(self, arrived: Callable[[str, Kept], object]) -> None:
        super().__init__()
        self.add_class("ff-address")
        self.path, self.kept, self._arrived = "", Kept(), arrived
        self.on_msg(lambda _widget, content, _buffers: self.arrive(content["path"], content["kept"]))

    def arrive(self, path: str, kept: Kept) -> None:
        self.path, self.kept = path, kept
        try:
            self._arrived(path, kept)
        finally:
            self.go(self.path, self.kept)  # the page waits for an answer

    def go(self, path: str, kept: Kept, is_new: bool = False) -> None:
        """A new place is one more step in the history. Any other takes the place of the present one."""
        self.send({"from": self.path, "to": path, "kept": kept, "is_new": is_new})
        self.path, self.kept = path, kept
