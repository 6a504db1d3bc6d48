"""Why the automa is rich, and advice for beating it."""
