"""The rules of Furnace, by Ivan Lashin, in its solo variant."""
