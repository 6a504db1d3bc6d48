"""The boards: a game, its table and the controls around it."""
