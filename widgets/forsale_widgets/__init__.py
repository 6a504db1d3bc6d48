"""Boards, lessons, charts and explorers for Jupyter.

`__init__.pyi` has the public names. Each loads on first use, so a board does not wait for pandas.
"""

import lazy_loader

from . import charts
from . import explorers as explore

__getattr__, _, _in_stub = lazy_loader.attach_stub(__name__, __file__)
__all__ = ["explore", *_in_stub]

# Importing Altair recurses deeply. Where that crosses the end of a block of CPython's frame stack, every call maps and
# unmaps memory, which costs a second or more. A frame this large opens a block with room for all of it.
for _load in charts.__getattr__, explore.__getattr__:
    _load.__code__ = _load.__code__.replace(co_stacksize=2**14)


def __dir__() -> list[str]:
    return __all__
