"""The referee's queue of everything that waits for a decision."""
