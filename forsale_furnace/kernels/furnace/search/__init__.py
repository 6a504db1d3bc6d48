"""The Furnace expert's searches. docs/development/experts.md explains the methods."""
