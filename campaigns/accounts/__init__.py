"""Users: signing in, language and time zone."""
