"""A campaign whose members are signed in, and whose duels last."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.models import User
from campaigns.models import Role
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer, Option
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.fights.services.posts import post_story
from combat.narration.labels import RULING
from combat.selectors.fights import part_in
from tests.benchmarks.browser import PROSE
from tests.benchmarks.worlds.copying import copy_closed
from tests.factories import CampaignFactory, WarriorFactory
from warriors.rules.body import CHARACTERISTICS

# So hardy that a fight lasts as long as it is measured, though blows land and wound as usual.
HARDY = dict.fromkeys(CHARACTERISTICS, 12) | {"str": 3, "con": 400, "siz": 500}


class World:
    terms = Terms(100)

    def __init__(self, campaign=None):
        self.campaign = campaign or CampaignFactory(automatic_rulings=list(RULING))
        self.campaign.house_rules["damage_modifiers"]["rows"] = [[1000, "0"]]
        self.campaign.save()
        self.sessions = {}
        self.referee = self.member(Role.PLAYER if self.campaign.arena else Role.REFEREE)

    def member(self, role=Role.PLAYER):
        user = User.objects.create(username=f"player{User.objects.count()}", language="en", time_zone="UTC")
        self.campaign.members.create(user=user, role=role)
        self.sessions[user.pk] = self.client(user).cookies["sessionid"].value
        return user

    def client(self, user):
        client = Client(SERVER_NAME="127.0.0.1")
        client.force_login(user)
        return client

    def warrior(self, defence_training=-362, **traits):
        kit = {"main": "broadsword", "off": "round_shield"}
        kit = {slot: self.campaign.weapons.get(key=key) for slot, key in kit.items()}
        kit["armour"] = self.campaign.armours.get(key="hard_leather")
        owner = self.member()
        return WarriorFactory(
            campaign=self.campaign,
            owner=owner,
            characteristics=HARDY | traits,
            defence_training=defence_training,
            **kit,
        )

    def begin(self, first, second):
        first.refresh_from_db()
        fight = challenge(user=first.owner, entry=Candidate(first), rival=second, terms=self.terms)
        accept(user=second.owner, fight=fight, entry=Candidate(second))
        return fight

    def answer(self, fight, option=None):
        part = part_in(self.referee, fight)
        user, asked = part.awaited.player if part.awaited else self.referee, part.state.decision
        reply, text = Answer(asked.id, option or asked.default), f"{PROSE}({fight.pk}, {asked.id})"
        answer(user=user, fight=fight, reply=reply, text=text)

    def duel(self, posts, turns_in=1):
        """One post in every `turns_in` is a turn, since no duel has room for 500 of them."""
        fight = self.begin(self.warrior(), self.warrior())
        while fight.thread_length < posts:
            if fight.thread_length % turns_in:
                post_story(user=fight.waits_for, fight=fight, text=PROSE)
            else:
                self.answer(fight)
        return fight

    def past(self, total):
        """Ten duels among twenty warriors are fought and closed, and their rows copied up to the total."""
        fought = []
        for _ in range(10):
            fought.append(fight := self.begin(self.warrior(), self.warrior()))
            for option in (None, Option("yield"), None):
                self.answer(fight, option)
        for fight in fought:
            copy_closed(fight, total // len(fought) - 1)
        return fought[0].combatants.first()

    def queries(self, user, path, **headers):
        client = self.client(user)
        client.get(path, headers=headers)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path, headers=headers).status_code < 300
        return len(queries)
