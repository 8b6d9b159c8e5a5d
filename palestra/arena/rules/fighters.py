"""The arena's house rules, and a fighter described by the keys of the starting armoury."""

from msgspec import Struct

from campaigns.rules.house_rules import HouseRules
from warriors.rules.beasts import HIDE, NATURAL_ARMOUR_POINTS, Nature
from warriors.rules.body import CHARACTERISTICS, Characteristic
from warriors.rules.equipment import STARTING_ARMOURS, Armour, Loadout, Weapon, starting_weapons
from warriors.rules.sheet import Sheet
from warriors.rules.skills import Skill, starting_skills
from warriors.rules.styles import STARTING_STYLES

# A martial artist's training comes with his school, so there are no points to spread.
RULES = HouseRules(lethal=False, martial_arts=True, training_points=0)


class GearKeys(Struct, frozen=True):
    main: str = ""
    off: str = ""
    armour: str = ""
    style: str = ""

    @property
    def loadout(self) -> Loadout:
        weapons = starting_weapons()
        return Loadout(weapons.get(self.main), weapons.get(self.off), STARTING_ARMOURS.get(self.armour))


class LadderFighter(Struct, frozen=True):
    """`numbers` are the characteristics, in the sheet's order. `face` is a drawn face's kind and number."""

    name: str
    face: tuple[str, int]
    manner: str
    numbers: tuple[int, ...]
    attack: int
    defence: int
    gear: GearKeys = GearKeys()
    skills: dict[Skill, int] = {}
    nature: Nature | None = None

    @property
    def characteristics(self) -> dict[Characteristic, int]:
        return dict(zip(CHARACTERISTICS, self.numbers, strict=True))

    @property
    def sheet(self) -> Sheet:
        return Sheet(
            self.characteristics,
            self.attack,
            self.defence,
            _natural_loadout(self.nature) if self.nature else self.gear.loadout,
            skills=starting_skills(self.characteristics) | self.skills,
            styles=(STARTING_STYLES[self.gear.style],) if self.gear.style else (),
        )


def _natural_loadout(nature: Nature) -> Loadout:
    assert nature.weapon
    weapon = Weapon(
        name=nature.weapon,
        attack=0,
        defence=0,
        damage=nature.damage,
        initiative=0,
        armour_points=NATURAL_ARMOUR_POINTS,
        hands=1,
        kind="edged",
        natural=True,
    )
    hide = Armour(name=HIDE, weight="light", points=nature.hide, dodge_penalty=0, attack_penalty=0)
    return Loadout(weapon, None, hide)
