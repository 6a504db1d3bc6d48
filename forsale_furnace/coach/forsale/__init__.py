"""The judges of For Sale."""
