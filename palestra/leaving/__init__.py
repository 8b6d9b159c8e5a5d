"""Leaving, removing a member, changing a role and archiving."""
