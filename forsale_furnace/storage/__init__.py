"""The user's files: records, decks, saves and the cache."""
