"""Changing scenes."""
