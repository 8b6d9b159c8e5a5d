"""A small campaign, played through the real services and the real dice. Its people are made up."""
