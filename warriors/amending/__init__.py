"""A referee's changes to a sheet between fights."""
