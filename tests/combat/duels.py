"""A campaign with a referee and two players, and a browser's way of sending its forms."""

import re
from html import unescape
from html.parser import HTMLParser

from django.test import Client

from campaigns.models import Role
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.dice import CommittedDice, Die
from combat.engine.state import Terms
from combat.fights.services.playing import set_preferences
from combat.models import Fight
from combat.refereeing.services.interventions import impose
from combat.selectors.states import state_of
from combat.stunts.services import seed_book
from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.armoury.selectors import weapons
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import taught_styles

# Faces of a d100, for skills from 50 to 89.
CRITICAL, SPECIAL, HIT, MISS, FUMBLE = 1, 10, 50, 90, 100
FORM_TAGS = re.compile(r"<(?:form|input|select|option)\b[^>]*>|<textarea\b.*?</textarea>", re.DOTALL)


def script_dice(monkeypatch):
    """Returns lists of faces, by purpose, to fill. With none left, a d100 misses and other dice show 1."""
    faces = {}

    class Rigged(CommittedDice):
        def roll(self, who, purpose, sides):
            face = faces[purpose].pop(0) if faces.get(purpose) else MISS if sides == 100 else 1
            return Die(super().roll(who, purpose, sides).n, sides, face)

    monkeypatch.setattr("combat.services.locked_fight.CommittedDice", Rigged)
    return faces


class Forms(HTMLParser):
    """By id or else by address, each form's address and what a browser would send untouched.

    The page's `token` is kept apart, so a form posted twice is as if from two tabs, and reaches its service.
    """

    def __init__(self, response):
        super().__init__()
        self.found, self.fields, self.select, self.area = {}, {}, None, None
        # Parsing a whole page would take as long as drawing it.
        self.feed(" ".join(FORM_TAGS.findall(response.content.decode())))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "form":
            self.fields = {}
            self.found[attrs.get("id") or attrs.get("action")] = attrs.get("action"), self.fields
        elif name == "csrfmiddlewaretoken":
            self.token = {name: attrs["value"]}
        elif tag == "input" and name:
            ticks = attrs.get("type") in ("radio", "checkbox")
            if not ticks or "checked" in attrs:
                self.fields[name] = attrs.get("value", "on" if ticks else "")
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = attrs["value"]
        elif tag == "textarea":
            self.area = name

    def handle_data(self, data):
        if self.area:
            self.fields[self.area], self.area = data.strip(), None


def words(response):
    return unescape(response.content.decode())


class Duel:
    """Ana's warrior acts first, then Ben's. Unless `armed` is off, each has a gladius and a buckler."""

    def __init__(self, armed=True, **campaign):
        self.campaign = CampaignFactory(**{"public": True, **campaign})
        self.referee = member(self.campaign, Role.REFEREE)
        self.red, self.blue = self.warrior("Aulus", 13, armed), self.warrior("Brennus", 12, armed)
        self.ana, self.ben = self.red.owner, self.blue.owner
        self._clients = {}

    def warrior(self, name, dex=12, armed=True, **fields):
        if armed:
            armoury = weapons(self.campaign)
            fields |= {"main": armoury.get(key="gladius"), "off": armoury.get(key="buckler")}
        numbers = dict.fromkeys(CHARACTERISTICS, 12) | {"dex": dex}
        return WarriorFactory(campaign=self.campaign, name=name, characteristics=numbers, **fields)

    def challenge(self, anyone=False, style="", **terms):
        entry, rival = Candidate(self.red, style=style), None if anyone else self.blue
        self.fight = challenge(user=self.ana, entry=entry, rival=rival, terms=Terms(**terms))
        self.url = self.fight.get_absolute_url()
        return self

    def start(self, **terms):
        self.challenge(**terms)
        accept(user=self.ben, fight=self.fight, entry=Candidate(self.blue))
        return self

    def client(self, user):
        if user not in self._clients:
            self._clients[user] = Client(headers={"accept-language": "en"})
            if user:
                self._clients[user].force_login(user)
        return self._clients[user]

    def get(self, user, path="", **options):
        return self.client(user).get(path if path.startswith("/") else self.url + path, **options)

    def post(self, user, path, **data):
        return self.client(user).post(path if path.startswith("/") else self.url + path, data)

    def form(self, user, name="decision", path=""):
        return Forms(self.get(user, path)).found[name][1]

    def decide(self, user, **changes):
        """Send the decision form as drawn, but for `changes`."""
        return self.post(user, "decide/", **self.form(user) | changes)

    def prefer(self, fighter, **wanted):
        user = (self.ana, self.ben)[fighter]
        set_preferences(user=user, fight=self.fight, fighter=fighter, wanted=wanted)

    def impose(self, *effects, names=()):
        impose(user=self.referee, fight=self.fight, effects=effects, reason="Fate", injury_names=names)

    @property
    def now(self):
        self.fight.refresh_from_db()
        return self.fight

    @property
    def state(self):
        return state_of(self.now)

    @property
    def waiting(self):
        """What is asked, and of whom: nobody in particular if it is for a referee."""
        return self.now.question, self.fight.waits_for

    @property
    def trace(self):
        """All that a refused request must leave alone."""
        return self.now.dice_rolled, self.fight.posts.count(), self.fight.events.count(), self.fight.status


def monks(armed=False, style=""):
    duel = Duel(armed=armed, house_rules={"martial_arts": True})
    for warrior in (duel.red, duel.blue):
        warrior.skill_gains = dict.fromkeys(SKILLS, 50)
        warrior.save()
    duel.red.styles.set(taught_styles(duel.campaign).filter(key="tiger"))
    return duel.start(style=style)


def with_stunts(armed=True):
    """A duel, not yet begun, in a campaign that has the starting book."""
    duel = Duel(armed=armed, fights_need_approval=False)
    seed_book(campaign=duel.campaign)
    return duel


def three_way(duel):
    """Begin a free-for-all of the duel's two warriors and Cato, who acts last."""
    first, *others = duel.red, duel.blue, duel.warrior("Cato", 11)
    path = f"/campaigns/{duel.campaign.pk}/melee/"
    duel.post(first.owner, path, **duel.form(first.owner, "melee", path) | {"shape": "alone-3"})
    duel.fight = Fight.objects.latest("pk")
    duel.url = duel.fight.get_absolute_url()
    for warrior in others:
        duel.post(warrior.owner, "accept/", **duel.form(warrior.owner, "accept"))
    return duel
