"""The experiments behind our own notebooks, and their recorded results."""
