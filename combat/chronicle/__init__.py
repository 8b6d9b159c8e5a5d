"""A campaign's history, and its hall of the fallen."""
