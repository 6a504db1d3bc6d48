"""What each game adds to a table: its choices, and beside a real box its pickers and steps."""
