"""The operator's pages, and the one that tells users about him."""
