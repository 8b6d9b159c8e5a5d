"""What importing a table would change in a campaign, and what an export holds. Nothing here writes."""
