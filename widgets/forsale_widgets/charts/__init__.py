"""Altair charts of one game, finished or not, and of a review, a history, a comparison or a tournament.

Altair takes a second to import, so it loads with the first chart. `__init__.pyi` has the public names.
"""

from importlib import import_module
from typing import Any

import lazy_loader
from IPython.core.getipython import get_ipython

from forsale_furnace.storage import edition

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _draw_offline(chart: Any) -> Any:
    """Return a cell's output for a chart, in a form that needs no internet."""
    if edition.IN_BROWSER:  # which can make no picture
        view = import_module(".live", __name__).ChartView()
        view.show(chart)
        return view._repr_mimebundle_()
    import_module(".pictures", __name__)  # which enables the renderer
    return chart._repr_mimebundle_()


# By name, so that a user's own charts draw offline too, and nobody waits for Altair until there is one.
_shell: Any = get_ipython()
if _shell:
    _shell.display_formatter.mimebundle_formatter.for_type_by_name(
        "altair.vegalite.v6.api", "TopLevelMixin", _draw_offline
    )
