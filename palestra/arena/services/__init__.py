"""Every write to the arena."""
