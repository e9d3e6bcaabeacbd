"""A list of moves from outside."""
