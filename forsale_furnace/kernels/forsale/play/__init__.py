"""Whole games of For Sale between `random` and `steady`."""
