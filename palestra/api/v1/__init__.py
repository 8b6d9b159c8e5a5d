"""The calls under /api/v1/. Each file has one subject: its calls, and the shapes that they take and give."""
