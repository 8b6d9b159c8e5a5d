"""Reporting a post, a picture or a lore page, deciding on the report, and hiding what was reported."""
