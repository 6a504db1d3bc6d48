"""Furnace on a table."""
