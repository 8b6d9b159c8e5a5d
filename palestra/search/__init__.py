"""Finds the posts, lore, warriors, scenes and fights that a reader may see."""
