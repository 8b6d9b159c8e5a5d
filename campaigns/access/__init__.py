"""Who may see and change a campaign, and the lock that its writers take."""
