"""Plain SQL, for the few queries that every busy request makes."""
