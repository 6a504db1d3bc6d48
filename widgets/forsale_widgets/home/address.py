"""The app's place in the browser's address and history, so that Reload, Back and Forward work."""

from collections.abc import Callable
from typing import Any

from ..common.panel import KitWidget, script

PageState = dict[str, Any]  # what a page needs beyond its path. The browser keeps it with that step of its history


class Address(KitWidget):
    """Calls `arrived` when the browser has come to a place by itself, and `followed` with a link to a notebook."""

    _esm = script("address.js")

    def __init__(self, arrived: Callable[[str, PageState], object], followed: Callable[[str, str], object]) -> None:
        super().__init__()
        self.add_class("ff-address")
        self.path, self.kept, self._arrived, self.follow = "", PageState(), arrived, followed
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        if "link" in content:
            self.follow(content["link"], content["rule"])
        else:
            self.arrive(content["path"], content["kept"])

    def arrive(self, path: str, kept: PageState) -> None:
        self.path, self.kept = path, kept
        try:
            self._arrived(path, kept)
        finally:
            self.go(self.path, self.kept)  # the page waits for an answer

    def go(self, path: str, kept: PageState, is_new: bool = False) -> None:
        """A new place is one more step in the history. Any other takes the place of the present one."""
        self.send({"from": self.path, "to": path, "kept": kept, "is_new": is_new})
        self.path, self.kept = path, kept
