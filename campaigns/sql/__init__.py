"""Queries that the ORM cannot write, or takes too long to build."""
