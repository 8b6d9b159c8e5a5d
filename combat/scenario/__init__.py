"""Fights with their dice chosen beforehand, played with no database. docs/scenarios.md has the format."""
