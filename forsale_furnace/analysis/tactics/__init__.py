"""Advice for a player at a real table, and the experiments that test it."""
