"""Hints and reviews. A judge for each game puts a value and a reason on every legal move."""
