"""What every widget of the kit is built from."""
