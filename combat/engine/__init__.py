"""The fight engine. Pure: no Django, clock, randomness or translation.

`decide(state, command, dice)` holds every rule and returns events.
`evolve(state, event)` only keeps the books.
"""
