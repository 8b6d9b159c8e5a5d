"""Interventions, undo, pauses, disputes and annulment."""
