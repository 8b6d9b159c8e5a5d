"""Template tags for notices."""
