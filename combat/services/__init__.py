"""The turn pipeline: lock, authorise, decide, store and notify. `pipeline.change_fight` is the way in."""
