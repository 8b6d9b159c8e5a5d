"""The JSON API, its personal tokens and its reference page."""
