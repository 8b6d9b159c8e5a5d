"""Choices made for a fighter whose player is not asked: standing orders and preferences. Pure."""
