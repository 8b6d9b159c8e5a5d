"""Makes the arena and its opponents when they are first needed, so that a site needs no set-up."""

from hashlib import sha256

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from combat.models.deadlines import Deadlines
from combat.stunts.services import seed_book
from palestra.arena.models import Opponent
from palestra.arena.rules.fighters import RULES, LadderFighter
from palestra.arena.selectors import kit_from
from warriors.armoury.starting_items import seed_armoury
from warriors.house.services import make_opponent
from warriors.models import Warrior

MAX_WARRIORS = 3
MAX_REROLLS = 5
DUEL_TURN_HOURS = 24


def require_open() -> None:
    if not settings.ARENA:
        raise PermissionDenied(_("The arena is closed on this site."))


@transaction.atomic
def ensure_arena() -> Campaign:
    """Two first players may arrive together. A constraint lets one make it, and the other then finds it."""
    require_open()
    arena, is_new = Campaign.objects.get_or_create(
        arena=True,
        defaults={
            "name": "Arena",
            "house_rules": msgspec.to_builtins(RULES),
            "admits_players": True,
            "approves_rolled": True,
            "max_living_warriors": MAX_WARRIORS,
            "max_rerolls": MAX_REROLLS,
        },
    )
    if is_new:
        seed_armoury(campaign=arena)
        seed_book(campaign=arena)
        Deadlines.objects.create(campaign=arena, turn_hours=DUEL_TURN_HOURS)
    return arena


def opponent_for(arena: Campaign, fighter: LadderFighter) -> Warrior:
    """The one house warrior whom every player faces as this fighter. The caller has the arena's lock."""
    digest = sha256(msgspec.json.encode(fighter)).hexdigest()
    if known := Opponent.objects.filter(digest=digest).select_related("warrior").first():
        known.warrior.campaign = arena
        return known.warrior
    kind, face = fighter.face
    numbers = {"attack": fighter.attack, "defence": fighter.defence}
    warrior = make_opponent(
        campaign=arena,
        name=fighter.name,
        values={**fighter.characteristics, **numbers, **fighter.skills},
        kit=kit_from(arena, fighter.gear),
        nature=fighter.nature,
        styles=list(arena.styles.filter(key=fighter.gear.style)) if fighter.gear.style else [],
        sex="male" if fighter.nature else kind,
        face=face,
        manner=fighter.manner,
    )
    Opponent.objects.create(warrior=warrior, digest=digest)
    return warrior
