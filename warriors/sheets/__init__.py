"""A warrior's sheet and the roster: numbers, history, and the lock that every change takes."""
