"""Whole games of Furnace solo, and the experiments that vary them."""
