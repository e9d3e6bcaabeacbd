"""The table, stored games and new deals."""
