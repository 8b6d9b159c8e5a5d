"""Reading scenes."""
