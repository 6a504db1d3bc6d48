"""The For Sale experts' solvers. docs/bots-forsale.md explains the methods."""
