"""Accounts, campaigns, their members and their notices."""

import palestra.compat  # noqa: F401
