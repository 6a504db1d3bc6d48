"""`expert`: carries a position to the search kernels, and their answer back as a move."""
