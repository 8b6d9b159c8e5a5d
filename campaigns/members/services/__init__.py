"""Services that change who is in a campaign, and in which role."""
