"""A campaign's book of stunts, and its places."""
