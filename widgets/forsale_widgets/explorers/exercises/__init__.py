"""Exercises for the notebooks of analysis: a question with a number for its answer, checked and worked out."""
