"""The names of a fight's fighters, weapons, styles and techniques, in the reader's language."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.engine.state import Setup
from combat.narration.labels import THE_BEASTLY, THE_LOCATION
from warriors.models.labels import local, location_label
from warriors.rules.body import Hand
from warriors.rules.equipment import Weapon
from warriors.rules.stunts import Stunt
from warriors.rules.techniques import TECHNIQUES

# Spanish says "e Íñigo" and "e Hilda", but "y Hierro".
_SOUND_OF_I = re.compile("h?[ií](?![aeoáéó])", re.IGNORECASE)


@dataclass(frozen=True)
class Participants:
    """The fighters of a fight and their names, which narration functions take as `cast`.

    `names` go by fighter id. `rulebook` is the address of the campaign's rules.
    """

    setup: Setup
    names: tuple[str, ...]
    rulebook: str
    # By fighter id too. They may be left out.
    sexes: tuple[str, ...] = ()
    beasts: tuple[bool, ...] = ()

    def is_beast(self, who: int) -> bool:
        return any(self.beasts[who : who + 1])

    def gender(self, who: int) -> str:
        """A key of a phrasebook's `PRONOUNS`."""
        return "".join(self.sexes[who : who + 1]) or ("beast" if self.is_beast(who) else "")

    def place(self, who: int | None, location: str | None) -> str:
        """A part of that fighter's body, as it reads in the middle of a sentence."""
        beastly = who is not None and self.is_beast(who)
        return str((THE_LOCATION | THE_BEASTLY if beastly else THE_LOCATION).get(location or "", ""))

    def part(self, who: int | None, location: str) -> str:
        """A part of that fighter's body, as a label."""
        return location_label(location, beast=who is not None and self.is_beast(who))

    def stunt(self, key: str | None) -> Stunt | None:
        return next((stunt for stunt in self.setup.stunts if stunt.key == key), None)

    def carried(self, who: int, hand: Hand | None) -> Weapon | None:
        return self.setup.entrants[who].sheet.loadout.weapon(hand) if hand else None

    def weapon(self, who: int, hand: Hand | None) -> str:
        """The weapon's name, as it reads in the middle of a sentence."""
        weapon = self.carried(who, hand)
        return in_sentence(local(weapon.name)) if weapon else _("weapon")

    def style(self, who: int, key: str | None) -> str:
        styles = self.setup.entrants[who].sheet.styles
        return next((local(style.name) for style in styles if style.key == key), "")

    def technique(self, who: int, key: str, style: str | None = None) -> str:
        """The technique's name in `style`, or else in the style that he began in, or in any that has it."""
        entrant = self.setup.entrants[who]
        known = [one for one in entrant.sheet.styles if key in one.techniques]
        known.sort(key=lambda one: (one.key != style, one.key != entrant.style, key not in one.renamed))
        return (known and known[0].renamed.get(key)) or local(TECHNIQUES[key].name)

    def listed(self, fighters: tuple[int, ...]) -> str:
        return ", ".join(self.names[who] for who in fighters)

    def together(self, fighters: tuple[int, ...]) -> str:
        """Join names for the middle of a sentence: "Ana, Bruno and Cato"."""
        if len(fighters) < 2:
            return self.listed(fighters)
        words = {"others": self.listed(fighters[:-1]), "last": self.names[fighters[-1]]}
        if _SOUND_OF_I.match(words["last"]):
            return pgettext("before a name that begins with the sound i", "%(others)s and %(last)s") % words
        return pgettext("list of names", "%(others)s and %(last)s") % words


def in_sentence(name: str) -> str:
    """Lower-case a name for the middle of a sentence, unless it has capitals of its own."""
    return name.lower() if name[1:].islower() else name
