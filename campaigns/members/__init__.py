"""Roles, invitations and requests to join."""
