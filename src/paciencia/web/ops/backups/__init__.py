"""Backing up, restoring and moving a site, on either database."""
