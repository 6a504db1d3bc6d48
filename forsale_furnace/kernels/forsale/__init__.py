"""For Sale in numba."""
