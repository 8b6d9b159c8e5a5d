"""Rolls outside a fight: dice in posts, a referee's checks, and what a scene does to a sheet."""
