"""The list of public campaigns, for someone who is looking for a game."""
