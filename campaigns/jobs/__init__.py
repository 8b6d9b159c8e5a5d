"""Work too long for a request: the worker does it, and a page shows its progress and gives its file."""
