"""The app without code cells, and its pages that are not boards."""
