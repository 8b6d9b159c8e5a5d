"""Who may sign up, a user's personal data, and deleting an account."""
