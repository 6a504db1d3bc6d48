"""The rules of the games, on the standard library alone. Start at `state.py`; `games.py` lists the games."""
