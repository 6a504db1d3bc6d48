"""Furnace's pieces and scene."""
