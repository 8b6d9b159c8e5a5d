"""Reinforcements: bringing warriors into a fight under way."""
