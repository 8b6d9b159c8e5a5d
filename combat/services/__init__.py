"""The turn pipeline: lock, authorise, decide, store and notify. `locked_fight` is the way in."""
