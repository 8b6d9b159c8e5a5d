"""What people write: its form field, and how it is shown."""
