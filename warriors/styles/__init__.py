"""A campaign's martial styles, and players' own designs."""
