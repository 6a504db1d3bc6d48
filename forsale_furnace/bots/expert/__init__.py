"""The `expert` bot: it passes a position to the search kernels and turns their result into a move."""
