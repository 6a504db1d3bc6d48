"""Boards, lessons, charts and explorers for Jupyter."""
