"""The ladder, and what a newcomer is offered. Pure."""
