"""The front page, home, a campaign's page and the header's counts."""
