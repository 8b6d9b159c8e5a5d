"""What an operator does on his page. Each service checks that he is one, and writes to the log."""
