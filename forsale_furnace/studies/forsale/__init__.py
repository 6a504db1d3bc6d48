"""The economics of For Sale, and advice for playing it."""
