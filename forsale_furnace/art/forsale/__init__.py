"""For Sale's pieces and scene."""
