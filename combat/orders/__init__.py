"""Giving standing orders and queuing a turn. `combat.policies` follows them."""
