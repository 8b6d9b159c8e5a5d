"""Practice duels against the house."""
