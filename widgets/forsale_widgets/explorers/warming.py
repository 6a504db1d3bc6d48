"""Reaches the kernels that only the explorers use, and the charts' script, so that they are in the cache."""

from .. import explorers
from ..charts import vega


def warm() -> None:
    vega.bundle()
    for name in "equal_resources", "devil_cards", "disc_odds", "disc_fates", "starving":
        getattr(explorers, name)().summary()
