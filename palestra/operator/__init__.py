"""What the site's operator does by command: adding users, bans and hiding prose."""
