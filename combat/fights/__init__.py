"""The fight page, the list of fights, and what players post."""
