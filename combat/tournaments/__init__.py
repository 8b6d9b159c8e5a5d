"""Knockouts and round robins."""
