"""One module for each `palestra` subcommand."""
