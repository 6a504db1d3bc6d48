"""The lessons of Furnace. Importing a module registers its lessons."""

from . import automa_production, base, capitalists, rival_bids  # noqa: F401
