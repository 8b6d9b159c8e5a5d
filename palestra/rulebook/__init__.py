"""The rulebook pages.

Their figures are read from the data that the game plays by, so the two cannot differ.
"""
