"""The explorers of For Sale."""
