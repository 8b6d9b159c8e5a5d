"""Many fights between two warriors, to estimate their odds."""
