"""For Sale on a table."""
