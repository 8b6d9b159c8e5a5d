"""Scenes: the threads of a campaign's story, and its talk."""
