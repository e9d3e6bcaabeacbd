"""Solve my board."""
