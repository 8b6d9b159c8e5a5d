"""Reporting a post or a picture, deciding on the report, and hiding what was reported."""
