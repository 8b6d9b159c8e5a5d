"""The referee's page for a campaign's house rules."""
