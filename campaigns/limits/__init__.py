"""How services refuse a value that is past its limit."""
