"""Fights: the engine, the turn pipeline and every feature built on them."""

import palestra.compat  # noqa: F401
