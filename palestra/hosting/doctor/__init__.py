"""The checks of `palestra doctor`. Each yields what it found, and what to do about it."""
