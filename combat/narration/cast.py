"""The names of a fight's fighters, weapons, styles and techniques, in the reader's language."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from combat.engine.state import Setup
from warriors.models.labels import local
from warriors.rules.body import Hand
from warriors.rules.equipment import Weapon
from warriors.rules.techniques import TECHNIQUES


@dataclass(frozen=True)
class Participants:
    """The fighters of a fight and their names, which narration functions take as `cast`.

    `names` go by fighter id. `rulebook` is the address of the campaign's rules.
    """

    setup: Setup
    names: tuple[str, ...]
    rulebook: str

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


def in_sentence(name: str) -> str:
    """Lower-case a name for the middle of a sentence, unless it has capitals of its own."""
    return name.lower() if name[1:].islower() else name
