"""Puzzles: positions with a clear best move, productions to make the most of, and the user's own mistakes."""
