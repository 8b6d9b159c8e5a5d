"""A fight as a file, as a replay and as text for a forum."""
