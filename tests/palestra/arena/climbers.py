"""A player in the arena, who uses its pages as a browser would."""

from django.test import Client

from combat.models import Fight
from palestra.arena.models import Career
from tests.combat.duels import HIT, Forms, words
from tests.factories import UserFactory
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS


class Climber:
    def __init__(self, language="en", user=None, **fields):
        self.user = user or UserFactory(language=language, **fields)
        self.client = Client(headers={"accept-language": language})
        self.client.force_login(self.user)

    def read(self, path="/arena/"):
        return words(self.client.get(path))

    def form(self, name="next", path="/arena/"):
        return Forms(self.client.get(path)).found[name][1]

    def next(self, **changes):
        """Send the next step as it is drawn, but for `changes`."""
        return self.client.post("/arena/", self.form() | changes)

    def begin(self, school="armed", **roll):
        """Roll a warrior, make him 12 in everything with 60 in both skills, and enter the first bout."""
        self.next(school=school, **roll)
        numbers = dict.fromkeys(CHARACTERISTICS, 12)
        self.change(characteristics=numbers, attack_training=36, defence_training=36)
        self.next()
        return self

    def change(self, **columns):
        Warrior.objects.filter(pk=self.career.pk).update(**columns)

    def jump_to(self, rung):
        Career.objects.filter(pk=self.career.pk).update(rung=rung - 1)

    @property
    def career(self):
        return Career.objects.filter(warrior__owner=self.user).latest("played")

    @property
    def warrior(self):
        return self.career.warrior

    @property
    def fight(self):
        return Fight.objects.filter(combatants__player=self.user).latest("pk")

    def decide(self, **changes):
        address = self.fight.get_absolute_url()
        return self.client.post(f"{address}decide/", self.form("decision", address) | changes)

    def give_up(self):
        self.decide(option="yield")
        return self

    def win(self, dice):
        """With `script_dice`: his blows land and fell, and every other d100 misses."""
        while self.fight.status == "live":
            dice.update(attack=[HIT], damage=[40])
            self.decide()
        dice.clear()
        return self
