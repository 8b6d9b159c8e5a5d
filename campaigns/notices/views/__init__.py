"""Views for the inbox, the feed and webhooks."""
