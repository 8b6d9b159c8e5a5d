"""A campaign's choices among the rules. Pure: no Django."""
