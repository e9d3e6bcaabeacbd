"""Positions and moves for people to look at. Text that programs read is in `notation`."""

from paciencia.display.picture import draw
from paciencia.display.words import describe, describe_line

__all__ = ["describe", "describe_line", "draw"]
