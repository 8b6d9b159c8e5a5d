"""The figures in the rulebook, read from the data that the game plays by so that the two cannot differ."""
