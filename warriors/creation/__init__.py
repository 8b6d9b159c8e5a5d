"""Rolling or typing in a warrior, outfitting him and approving him."""
