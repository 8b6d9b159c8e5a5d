"""Warriors' sheets, and the armoury."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext_noop
from msgspec.structs import asdict
from ninja import P, QueryEx, Router
from pydantic import BaseModel

from campaigns.access.seats import visible_seat
from palestra.api.v1.paging import PAGE_SIZE, Limit, Offset, Page, page_at
from palestra.api.v1.shapes import about
from warriors import models
from warriors.armoury.selectors import armours, weapons
from warriors.models.labels import local
from warriors.rules.sheet import fatigue_points, hit_points
from warriors.sheets.selectors.numbers import Kit, injuries_of, kit_of, sheet_of
from warriors.sheets.selectors.rosters import visible_warrior
from warriors.sheets.selectors.search import search_warriors

router = Router(tags=["warriors"])

Show = QueryEx[
    Literal["all", "mine", "active", "unapproved", "fallen", "retired", "discarded"],
    P(description="A section of the roster."),
]


class Weapon(BaseModel):
    id: int
    name: str
    kind: str
    hands: int
    attack: int
    defence: int
    damage: str
    initiative: int
    armour_points: int


class Armour(BaseModel):
    id: int
    name: str
    weight: str
    points: int
    dodge_penalty: int
    attack_penalty: int


class Armoury(BaseModel):
    weapons: list[Weapon]
    armours: list[Armour]


class Loadout(BaseModel):
    main: Weapon | None
    off: Weapon | None
    armour: Armour | None


class Wound(BaseModel):
    """An injury on a sheet."""

    name: str
    location: str
    kind: str
    characteristic: str | None
    points: int
    weeks: int | None = about("Until it mends. Null if it never does.")


class Warrior(BaseModel):
    id: int
    name: str
    url: str
    campaign: int
    player: str | None
    house: bool
    beast: bool
    status: str = about("Only an `active` warrior can fight.")
    engaged: bool = about("In a fight, and so not free for another.")
    wins: int
    losses: int
    draws: int
    kills: int


class WarriorPage(Page):
    items: list[Warrior]


class Sheet(Warrior):
    """The numbers are as they stand, after injuries and before equipment."""

    description: str
    epitaph: str
    characteristics: dict[str, int]
    hp: int
    fatigue: int
    attack: int
    defence: int
    skills: dict[str, int] = about("Empty without martial arts.")
    styles: dict[str, str] = about("Each style's name, by its key.")
    loadout: Loadout
    injuries: list[Wound]


@router.get(
    "/campaigns/{int:campaign_id}/warriors",
    response=WarriorPage,
    summary=gettext_noop("List a campaign's warriors"),
)
def list_warriors(
    request: HttpRequest, campaign_id: int, show: Show = "all", offset: Offset = 0, limit: Limit = PAGE_SIZE
) -> WarriorPage:
    campaign = visible_seat(request.user, campaign_id).campaign
    shown, following = page_at(request, search_warriors(request.user, campaign, show, ""), offset, limit)
    return WarriorPage(items=list(map(_warrior, shown)), next=following)


@router.get("/warriors/{int:warrior_id}", response=Sheet, summary=gettext_noop("Read a sheet"))
def get_sheet(request: HttpRequest, warrior_id: int) -> Sheet:
    warrior, _seat = visible_warrior(request.user, warrior_id)
    sheet = sheet_of(warrior)
    return Sheet(
        **dict(_warrior(warrior)),
        description=warrior.description,
        epitaph=warrior.epitaph,
        characteristics=dict(sheet.characteristics.items()),
        hp=hit_points(sheet.characteristics),
        fatigue=fatigue_points(sheet.characteristics, warrior.campaign.rules),
        attack=sheet.attack,
        defence=sheet.defence,
        skills=dict(sheet.skills.items()),
        styles={style.key: local(style.name) for style in sheet.styles},
        loadout=loadout_of(kit_of(warrior)),
        injuries=[Wound(name=one.name, **asdict(one.pinned())) for one in injuries_of(warrior)],
    )


@router.get(
    "/campaigns/{int:campaign_id}/armoury", response=Armoury, summary=gettext_noop("Read the armoury")
)
def get_armoury(request: HttpRequest, campaign_id: int) -> Armoury:
    """What anyone may carry. Prizes and retired items are left out."""
    campaign = visible_seat(request.user, campaign_id, arena_too=True).campaign
    return Armoury(
        weapons=list(map(_weapon, weapons(campaign))), armours=list(map(_armour, armours(campaign)))
    )


def loadout_of(kit: Kit) -> Loadout:
    return Loadout(
        main=_weapon(kit.main) if kit.main else None,
        off=_weapon(kit.off) if kit.off else None,
        armour=_armour(kit.armour) if kit.armour else None,
    )


def _weapon(weapon: models.Weapon) -> Weapon:
    return Weapon.model_validate(asdict(weapon.pinned()) | {"id": weapon.pk, "name": str(weapon)})


def _armour(armour: models.Armour) -> Armour:
    return Armour.model_validate(asdict(armour.pinned()) | {"id": armour.pk, "name": str(armour)})


def _warrior(warrior: models.Warrior) -> Warrior:
    return Warrior(
        id=warrior.pk,
        name=str(warrior),
        url=warrior.get_absolute_url(),
        campaign=warrior.campaign_id,
        player=warrior.owner.username if warrior.owner else None,
        house=warrior.house,
        beast=warrior.beast,
        status=warrior.status,
        engaged=warrior.engaged,
        wins=warrior.wins,
        losses=warrior.losses,
        draws=warrior.draws,
        kills=warrior.kills,
    )
