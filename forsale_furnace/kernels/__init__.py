"""Numba kernels: the one place where rules stand twice. Tests hold them to the readable rules."""
