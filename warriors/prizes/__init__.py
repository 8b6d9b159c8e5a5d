"""Titles, and weapons and armours that only their winner may carry."""
