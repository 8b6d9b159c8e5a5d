"""A campaign's name, description and limits."""
