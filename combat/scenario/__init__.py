"""Fights with their dice chosen beforehand, played with no database.

docs/developers/scenarios.md has the format.
"""
