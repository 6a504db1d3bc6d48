"""Explorers: a question about a game, answered from thousands of games played on the spot.

Each takes `games` and `seed`, and has the current `table`, `chart` and `sentence`. `**options` are the game's own.
"""

import lazy_loader

# They need pandas, Altair and numba, so they load on first use. `__init__.pyi` names them. Each is a class that is
# used as a call, and so is named as one.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
