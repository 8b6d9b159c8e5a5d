"""The referees' private notes on warriors and scenes, and each member's own pad."""
