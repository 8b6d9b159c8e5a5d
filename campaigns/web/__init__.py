"""What the views and forms of every app share."""
