"""Numba kernels: fast games and searches. They repeat the logic of `rules/`, and tests check that the two agree."""
