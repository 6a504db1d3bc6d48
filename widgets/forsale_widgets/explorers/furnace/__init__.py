"""The explorers of Furnace."""
