"""Ratings, the season's table, and closing a season."""
