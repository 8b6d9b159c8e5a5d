"""Forms turn what was sent into the engine's values. The services decide whether those are allowed."""
