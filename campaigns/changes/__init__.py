"""Carries "this has changed" from whichever process wrote something to those that hold open pages."""
