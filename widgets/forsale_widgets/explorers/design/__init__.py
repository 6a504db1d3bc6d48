"""Designing a variant: its options and cards, and what they do to the published game."""
