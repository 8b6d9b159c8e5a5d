"""What an import would change, and what an export contains. Nothing here writes."""
