"""Knows a click that was held up on its way, as by a cut connection that the page had not yet noticed.

A message carries the time by its page's clock, which may be set differently from ours. So its age counts from that of
the quickest message that the page has sent.
"""

import time
from datetime import datetime
from typing import Any

from IPython.core.getipython import get_ipython

LATE = "That arrived late, and was not played. Choose it again if you still mean it."
_MOST_SECONDS = 2.5  # less than a page takes to say that the connection is lost
_quickest: dict[str, float] = {}  # by the page's session


def _header() -> dict[str, Any]:
    """Of the message from a widget that is being handled, if any is."""
    get_parent: Any = getattr(getattr(get_ipython(), "kernel", None), "get_parent", dict)
    header: dict[str, Any] = (get_parent() or {}).get("header", {})
    return header if header.get("msg_type") == "comm_msg" and isinstance(header.get("date"), datetime) else {}


def is_late() -> bool:
    if not (header := _header()):
        return False
    page, age = header["session"], time.time() - header["date"].timestamp()
    _quickest[page] = min(age, _quickest.get(page, age))
    return bool(age - _quickest[page] > _MOST_SECONDS)


def set_clocks() -> None:
    """The page has said hello. Its clock may have been changed since it last did."""
    _quickest.pop(_header().get("session", ""), None)
    is_late()
