"""The sentences that tell a blow. Each language has its own, written for it and not translated.

A sentence is an opening (how the attack is made) and an outcome (what comes of it), each taken from its list
in rotation. A weapon has five openings, and no list of outcomes has a multiple of five, so a fighter's
ordinary sentences cannot repeat within ten rounds.

Both may use `{who}`, `{foe}`, `{weapon}`, `{guard}` (what parried) and `{place}` (on the foe's body), and the
language's own `PRONOUNS` for the attacker or, with `foe_` before them, for the foe. What follows a `|`
is said instead of a warrior whose sex is not given.
"""

from types import ModuleType

from django.utils.translation import get_language

from combat.narration.phrases import english, spanish


def phrasebook() -> ModuleType:
    return spanish if (get_language() or "").startswith("es") else english
