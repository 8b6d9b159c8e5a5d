"""Checks of an export's dice, and of stored fights against their events."""
