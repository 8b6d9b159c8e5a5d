"""Warriors and beasts that no player owns."""
