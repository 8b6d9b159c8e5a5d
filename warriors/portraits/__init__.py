"""Uploading and serving portraits."""
