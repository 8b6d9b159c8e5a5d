"""Setting up a duel or a melee, up to its first roll."""
