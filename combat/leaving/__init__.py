"""What happens to open fights when a player leaves or a campaign is archived."""
