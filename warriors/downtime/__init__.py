"""Between fights: rest, training and study."""
