"""Starting a campaign."""
