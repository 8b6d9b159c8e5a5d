"""Streams that tell open pages when to fetch what has changed."""
