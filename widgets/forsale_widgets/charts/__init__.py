"""Altair charts of one game. Each takes a state, a view or a record's text, finished or not, and a `width` in pixels.

Altair takes a second to import, so it loads with the first chart.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from .auctions import bids
    from .earnings import income
    from .hindsight import progress, review
    from .pictures import save
    from .sankey import flows

__all__ = ["bids", "flows", "income", "progress", "review", "save"]

_MODULES = {
    "bids": ".auctions",
    "flows": ".sankey",
    "income": ".earnings",
    "progress": ".hindsight",
    "review": ".hindsight",
    "save": ".pictures",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__


def _draw_offline(chart: Any) -> Any:
    import_module(".pictures", __name__)  # which enables the renderer
    return chart._repr_mimebundle_()


# By name, so that a user's own charts draw offline too, and nobody waits for Altair until there is one.
_shell: Any = get_ipython()
if _shell:
    _shell.display_formatter.mimebundle_formatter.for_type_by_name(
        "altair.vegalite.v6.api", "TopLevelMixin", _draw_offline
    )
