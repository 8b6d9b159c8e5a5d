"""The rules of a warrior. Pure: no Django, clock, randomness or translation."""
