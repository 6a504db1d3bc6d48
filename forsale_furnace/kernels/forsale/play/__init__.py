"""Whole games of For Sale between the bots that do not search."""
