"""A post that succeeds goes back to the fight. One that is refused draws the page again, with its form."""
