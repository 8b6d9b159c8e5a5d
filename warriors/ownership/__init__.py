"""Claim links, transfers and retirement by a referee."""
