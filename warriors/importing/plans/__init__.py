"""What an import would change, and what an export holds. Nothing here writes."""
