"""The inbox, the feed, mail, push and Discord webhooks, and the worker's heartbeats."""
