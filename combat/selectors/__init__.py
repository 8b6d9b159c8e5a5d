"""Reading one fight: its state, its thread, and what a viewer may see of them."""
