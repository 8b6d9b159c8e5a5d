"""Moving a campaign to another site: its file, and the links by which its players follow it."""
