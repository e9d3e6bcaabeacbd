"""Hints, outlooks and reviews, and the searches behind them."""
