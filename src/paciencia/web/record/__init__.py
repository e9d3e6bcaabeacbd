"""A player's statistics and past games."""
