"""The inbox, the feed, mail and Discord webhooks."""
