"""A fight played by hand. Unless changed, a fighter has 14 HP, 1 FP, no DM, Attack 60 and Defence 50."""

from msgspec.structs import replace

from campaigns.rules.house_rules import HouseRules
from combat.engine.decide import perform
from combat.engine.decisions import Answer, Impose, Option
from combat.engine.dice import Die
from combat.engine.state import Entrant, Setup, State, Terms
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, Weapon
from warriors.rules.sheet import Sheet
from warriors.rules.skills import SKILLS
from warriors.rules.styles import STARTING_STYLES
from warriors.rules.words import Words

ANA, BRUNO, CARLA = range(3)
SWORD = Weapon(Words("Sword", "Espada"), 0, 0, "1d8", 0, 2, 1, "edged")
SHIELD = replace(SWORD, name=Words("Shield", "Escudo"), defence=15, kind="shield")
MISS = 90
HEAD, CHEST, RIGHT_ARM, RIGHT_LEG = 20, 10, 12, 1


def fighter(main=SWORD, off=None, armour=None, style=None, injuries=(), arts=0, defence=50, **changed):
    characteristics = {"str": 10, "con": 14, "siz": 14, "dex": 10, "int": 10, "per": 10, "app": 10} | changed
    loadout = Loadout(main, off, STARTING_ARMOURS.get(armour))
    skills = dict.fromkeys(SKILLS, 60) | {"martial_arts": arts}
    styles = (STARTING_STYLES[style],) if style else ()
    return Entrant("", Sheet(characteristics, 60, defence, loadout, injuries, skills, styles), style)


class Bout:
    """Each is his own side, and they act in the order given. A move must use exactly its `dice`."""

    def __init__(self, *fighters, terms=None, stunts=(), place=None, **rules):
        entrants = []
        for n, one in enumerate(fighters or (fighter(), fighter())):
            sheet = replace(one.sheet, characteristics=one.sheet.characteristics | {"int": 15 - n})
            entrants.append(replace(one, side="abc"[n], sheet=sheet))
        self.state, self.events = State(), []
        self.do(
            Setup(tuple(entrants), HouseRules(**rules), terms or Terms(), stunts=tuple(stunts), place=place)
        )

    def __getitem__(self, who):
        return self.state.fighters[who]

    def roll(self, who, purpose, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return Die(0, sides, face)

    def do(self, command, dice=()):
        self.faces = list(dice)
        self.state, events = perform(self.state, command, self)
        self.events += events
        assert not self.faces

    def answer(self, do, target=None, hand=None, dice=(), stunt=None, **payload):
        self.do(Answer(self.state.decision.id, Option(do, target, hand, stunt), **payload), dice)

    def attack(self, target, *dice, stunt=None):
        self.answer("attack", target, "main", dice, stunt)

    def impose(self, *effects):
        self.do(Impose(effects))

    def idle(self, turns):
        for _ in range(turns):
            self.answer("pass")

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def waiting(self):
        return self.state.decision.kind, self.state.decision.who

    @property
    def offered(self):
        return {option.key for option in self.state.decision.options}

    @property
    def suggested(self):
        (effect,) = self.state.work.suggestion
        return effect
