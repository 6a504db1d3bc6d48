"""Vector art of our own, for boards and still pictures alike."""
