"""A class of bots against each other. Start at `standings.py`."""
