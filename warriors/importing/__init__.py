"""Importing and exporting weapons and warriors as tables."""
