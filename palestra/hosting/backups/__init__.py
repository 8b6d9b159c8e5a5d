"""Backups, upgrades and the move to PostgreSQL. Each finishes or leaves the data as it was."""
