"""Furnace in numba. The modules here serve both `play` and `search`."""
