"""The `palestra` subcommands, and the helpers that they share."""
