"""What the site's operator does, on his page or by command, and the log of it."""
