"""A campaign's out-of-character thread."""
