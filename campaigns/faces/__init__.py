"""Drawn faces, for whoever has no portrait."""
