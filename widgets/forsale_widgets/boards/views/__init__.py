"""The parts of a board. Each watches the model and sends it commands, and none imports another."""
