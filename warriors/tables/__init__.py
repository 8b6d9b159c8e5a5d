"""Tables of weapons and warriors, read and written. Pure: no Django, clock, randomness or translation."""
