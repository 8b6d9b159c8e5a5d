"""Fights that start from a scene, and whose result goes back to it."""
