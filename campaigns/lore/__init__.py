"""The pages on which a campaign describes its world, and their history."""
