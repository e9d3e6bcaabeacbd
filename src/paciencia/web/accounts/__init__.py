"""Signing up, logging in, and what a player may do with their account."""
