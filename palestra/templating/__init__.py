"""What Jinja templates can use."""
