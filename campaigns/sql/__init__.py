"""Plain SQL, for the few reads that every busy request makes."""
