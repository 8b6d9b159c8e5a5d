"""The demo's accounts, campaigns and warriors."""

import secrets
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from allauth.account.models import EmailAddress

from campaigns.accounts.models import User
from campaigns.members.services.joining import accept_invitation, invite
from campaigns.models import Campaign, Role
from palestra.founding.services import found_campaign
from warriors.armoury.selectors import armours, weapons
from warriors.character.services import set_character
from warriors.creation.services.approval import approve, submit
from warriors.creation.services.outfitting import equip, set_name_and_description
from warriors.creation.services.rolling import roll_warrior, type_in_warrior
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.sheets.selectors.numbers import Kit

WOMEN = {
    "Aldonza",
    "Aurelia",
    "Casia",
    "Casilda",
    "Elvira",
    "Jimena",
    "Livia",
    "Mei",
    "Mencía",
    "Nerea",
    "Urraca",
}


@dataclass
class DemoAccounts:
    """Creates the demo's users, and remembers their passwords."""

    passwords: dict[str, str] = field(default_factory=dict)

    def sign_up(self, name: str) -> User:
        """Create a user. If the name is taken, as by an earlier demo, a number is added to it."""
        names = (name if n == 1 else f"{name}{n}" for n in count(1))
        name = next(free for free in names if not User.objects.filter(username__iexact=free).exists())
        self.passwords[name] = secrets.token_urlsafe(9)
        address = f"{name}@example.org"
        user = User.objects.create_user(name, address, self.passwords[name])
        EmailAddress.objects.create(user=user, email=address, primary=True, verified=True)
        return user


@dataclass(frozen=True)
class DemoCampaign:
    """A demo campaign and its referee, with shortcuts for adding players and warriors."""

    campaign: Campaign
    referee: User

    @classmethod
    def found(cls, referee: User, name: str, description: str, players: list[User]) -> "DemoCampaign":
        ground = cls(found_campaign(user=referee, name=name, description=description, public=True), referee)
        ground.admit(*players)
        return ground

    def admit(self, *players: User) -> None:
        invitation = invite(user=self.referee, campaign=self.campaign, role=Role.PLAYER)
        for player in players:
            accept_invitation(user=player, invitation=invitation)

    def kit(self, main: str = "", off: str = "", armour: str = "") -> Kit:
        by_key = {weapon.key: weapon for weapon in weapons(self.campaign) if weapon.key}
        return Kit(
            by_key.get(main), by_key.get(off), armours(self.campaign).get(key=armour) if armour else None
        )

    def rolled(self, player: User, name: str, description: str, kit: Kit) -> Warrior:
        warrior = roll_warrior(user=player, campaign=self.campaign)
        equip(user=player, warrior=warrior, kit=kit)
        set_name_and_description(user=player, warrior=warrior, name=name, description=description)
        _submit(player, warrior)
        return warrior

    def veteran(self, player: User, name: str, values: tuple[int, ...], **sheet: Any) -> Warrior:
        characteristics = dict(zip(CHARACTERISTICS, values, strict=True))
        warrior = type_in_warrior(
            user=player, campaign=self.campaign, name=name, characteristics=characteristics, **sheet
        )
        _submit(player, warrior)
        return self.approved(warrior)

    def approved(self, warrior: Warrior) -> Warrior:
        approve(user=self.referee, warrior=warrior)
        return warrior


def _submit(player: User, warrior: Warrior) -> None:
    warrior.refresh_from_db()
    set_character(user=player, warrior=warrior, sex="female" if warrior.name in WOMEN else "male")
    submit(user=player, warrior=warrior)
