"""The judge of Furnace solo."""
