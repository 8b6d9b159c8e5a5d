"""The martial-arts supplement: the steps that it adds to the core."""
