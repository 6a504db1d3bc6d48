"""The For Sale experts' searches. docs/development/experts.md explains the methods."""
