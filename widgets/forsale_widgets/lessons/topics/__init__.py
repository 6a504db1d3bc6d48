"""The lessons themselves. Importing a module registers its lessons in `teaching.LESSONS`."""

from . import automa_production, base, capitalists, furnace, rival_bids, solo

__all__ = ["automa_production", "base", "capitalists", "furnace", "rival_bids", "solo"]
