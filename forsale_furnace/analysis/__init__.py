"""What any user's question needs: tables of a game, simulation and intervals."""
