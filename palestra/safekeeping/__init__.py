"""Backups, upgrades and the move between databases. Each either finishes or leaves the data as it was."""
