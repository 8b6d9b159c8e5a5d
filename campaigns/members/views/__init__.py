"""Views for a campaign's members, and for joining it."""
