"""`combat.elo.START`, which could be read without Django. The models hold it now, as `STARTING_RATING`."""

START = 1500
