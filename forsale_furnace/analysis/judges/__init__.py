"""One judge for each game: it puts a value and a reason on every legal move."""
