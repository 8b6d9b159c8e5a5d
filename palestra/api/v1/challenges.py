"""Making, accepting, approving and declining challenges, and answering a call to join a fight."""

from typing import Annotated

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import Router
from pydantic import Field

from campaigns.access.seats import managed_seat, require_player
from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from combat import models
from combat.challenges.selectors import Lobby, warriors_who_may_accept
from combat.challenges.services import beginning, calling_off, duels, melees
from combat.challenges.services.places import Candidate
from combat.encounters.services.summonses import accept_summons, decline_summons
from combat.engine.state import DEFAULT_ROUNDS, MAX_ROUNDS, Terms
from combat.models.deadlines import MAX_HOURS
from combat.selectors.fights import kit_in, visible_fight
from palestra.api.v1.fights import Fight, get_fight
from palestra.api.v1.shapes import Id, Prose, Sent, Word, about, cleaned
from warriors.creation.forms import KitForm
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import Kit, sheet_of
from warriors.sheets.selectors.rosters import all_warriors

router = Router(tags=["challenges"])


class WithText(Sent):
    text: Prose = ""

    @property
    def prose(self) -> str:
        return cleaned("text", ProseField(), self.text)


class ChosenLoadout(Sent):
    """Ids from the armoury. What is left out is not carried."""

    main: Id | None = None
    off: Id | None = None
    armour: Id | None = None


class WithLoadout(WithText):
    loadout: ChosenLoadout | None = about("Null keeps the one that he has.", None)
    style: Word | None = about("A style's key, or empty for none. Null keeps his usual one.", None)


class Challenge(WithLoadout):
    warrior: Id
    rival: Id | None = about("A warrior's id. Null makes an open challenge.", None)
    first_comer: bool = about("An open challenge begins at once with whoever takes it.", False)
    round_limit: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = DEFAULT_ROUNDS
    first_blood: bool = False
    friendly: bool = False
    pin_yields: bool = True
    stunts: bool = True
    turn_hours: Annotated[int, Field(ge=0, le=MAX_HOURS)] | None = about("Null follows the campaign.", None)
    phrase: Word = about("It is mixed into every roll.", "")


class Acceptance(WithLoadout):
    warrior: Id | None = about("Null takes the first of the fight's `may_accept`.", None)
    side: Word = about("In a melee of teams.", "")
    seen: Word = about("The fight's `fingerprint`. If the loadouts have changed since, you get 409.", "")
    phrase: Word | None = about("It is mixed into every roll. Null keeps any that you gave.", None)


class Permission(WithText):
    by_hand: bool = about("You play the challenged warrior of the house yourself.", False)


class SummonsAnswer(WithLoadout):
    warrior: Id
    joins: bool


@router.post(
    "/campaigns/{int:campaign_id}/challenges", response={201: Fight}, summary=gettext_noop("Make a challenge")
)
def make_challenge(request: HttpRequest, campaign_id: int, sent: Challenge) -> Fight:
    user = acting_user(request)
    campaign = managed_seat(user, campaign_id).campaign
    entry = _candidate(_own_warrior(user, campaign, sent.warrior), sent)
    rival = None if sent.rival is None else all_warriors(campaign).filter(pk=sent.rival).first()
    if sent.rival is not None and not rival:
        raise ValidationError({"rival": _("That warrior cannot be challenged here.")})
    fight = duels.challenge(
        user=user,
        entry=entry,
        rival=rival,
        terms=Terms(sent.round_limit, sent.first_blood, sent.friendly, sent.pin_yields, sent.stunts),
        text=sent.prose,
        turn_hours=sent.turn_hours,
        phrase=sent.phrase,
        confirms_rival=not sent.first_comer,
    )
    return get_fight(request, fight.pk)


@router.post("/fights/{int:fight_id}/accept", response=Fight, summary=gettext_noop("Accept a challenge"))
def accept_challenge(request: HttpRequest, fight_id: int, sent: Acceptance) -> Fight:
    """It also takes a free place in a melee, and confirms whoever took up your open challenge."""
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    require_player(user, part.seat.campaign)
    able = [pair for pair in warriors_who_may_accept(part) if sent.warrior in (None, pair[0].pk)]
    if not (able or part.own) and part.fight.status == models.Fight.Status.PROPOSED and not part.has_room:
        raise PermissionDenied(_("This challenge is for somebody else."))
    if not able:
        raise ValidationError(_("This challenge has been answered, or is for another warrior."), code="stale")
    warrior, place = able[0]
    duels.accept(
        user=user,
        fight=part.fight,
        entry=_candidate(warrior, sent, kit_in(place), place.style) if place else _candidate(warrior, sent),
        phrase=place.phrase if place and sent.phrase is None else sent.phrase or "",
        text=sent.prose,
        side=sent.side,
        seen=sent.seen,
    )
    return get_fight(request, fight_id)


@router.post(
    "/fights/{int:fight_id}/decline", response=Fight, summary=gettext_noop("Decline or withdraw a challenge")
)
def decline_challenge(request: HttpRequest, fight_id: int, sent: WithText) -> Fight:
    """A referee refuses a fight in the same way. A guest in a melee only leaves his place."""
    part = visible_fight(request.user, fight_id)
    calling_off.call_off(user=acting_user(request), fight=part.fight, text=sent.prose)
    return get_fight(request, fight_id)


@router.post(
    "/fights/{int:fight_id}/approve", response=Fight, summary=gettext_noop("Approve a fight, as its referee")
)
def approve_challenge(request: HttpRequest, fight_id: int, sent: Permission) -> Fight:
    """It also accepts a challenge to a warrior of the house."""
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if Lobby(part).challenged_house:
        melees.answer_for_house(user=user, fight=part.fight, by_hand=sent.by_hand, text=sent.prose)
    else:
        beginning.approve_fight(user=user, fight=part.fight, text=sent.prose)
    return get_fight(request, fight_id)


@router.post(
    "/fights/{int:fight_id}/summons", response=Fight, summary=gettext_noop("Answer a call to join a fight")
)
def answer_summons(request: HttpRequest, fight_id: int, sent: SummonsAnswer) -> Fight:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    warrior = _own_warrior(user, part.seat.campaign, sent.warrior)
    if sent.joins:
        accept_summons(user=user, fight=part.fight, entry=_candidate(warrior, sent), text=sent.prose)
    else:
        decline_summons(user=user, fight=part.fight, warrior=warrior, text=sent.prose)
    return get_fight(request, fight_id)


def _own_warrior(user: User, campaign: Campaign, warrior_id: int) -> Warrior:
    require_player(user, campaign)
    if warrior := all_warriors(campaign).filter(owner=user, pk=warrior_id).first():
        return warrior
    raise PermissionDenied(_("That warrior is not yours."))


def _candidate(warrior: Warrior, sent: WithLoadout, kit: Kit | None = None, style: str = "") -> Candidate:
    """`kit` and `style` are those that he already has in this fight."""
    if sent.loadout:
        form = KitForm(dict(sent.loadout), warrior=warrior)
        if not form.is_valid():
            raise ValidationError(
                {f"loadout.{slot}": errors for slot, errors in form.errors.as_data().items()}
            )
        kit = form.kit
    usual = style or next((one.key for one in sheet_of(warrior).styles), "")
    return Candidate(warrior, kit, usual if sent.style is None else sent.style)
