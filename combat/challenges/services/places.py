"""Taking and giving up a place in a fight that has not begun. The caller has locked the fight."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from campaigns.access.seats import require_player
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.engine.checking import PARRY_HAND
from combat.models import MAX_PHRASE, Combatant, Fight
from combat.models.tournaments import Match
from combat.selectors import sides
from combat.services.locked_fight import LockedFight
from combat.services.notices import announce_lost_place
from combat.services.refusals import refusal
from warriors.fighting.services import release
from warriors.models import Warrior
from warriors.rules.names import distinct_name
from warriors.sheets.selectors.numbers import Kit, check_new_kit, kit_of, sheet_of


@dataclass(frozen=True)
class Candidate:
    """A warrior offered for a fight, with a loadout and a style.

    With no `kit`, he uses the one on his sheet.
    """

    warrior: Warrior
    kit: Kit | None = None
    style: str = ""


def add_combatant(
    fight: Fight, entry: Candidate, side: str, player: User | None, accepted: bool
) -> Combatant:
    warrior, others = entry.warrior, list(fight.combatants.values_list("name", flat=True))
    combatant = Combatant(
        fight=fight,
        number=len(others),
        side=side,
        warrior=warrior,
        name=distinct_name(warrior.name, others),
        player=player,
        house=warrior.house,
        beast=warrior.beast,
        manner=warrior.manner,
        accepted=accepted,
    )
    apply_loadout(combatant, entry)
    return combatant


def apply_loadout(combatant: Combatant, entry: Candidate) -> None:
    """Save the candidate's kit and style on the combatant, with his earlier preferences."""
    kit = entry.kit or kit_of(entry.warrior)
    combatant.main, combatant.off, combatant.armour = kit.main, kit.off, kit.armour
    combatant.style = entry.style
    combatant.preferences = _previous_preferences(combatant)
    combatant.save()


def _previous_preferences(combatant: Combatant) -> dict[str, str]:
    """The preferences from the warrior's last fight, less a fixed parry whose weapon has left that hand."""
    if not combatant.player_id:
        return {}
    earlier = combatant.warrior.combats.filter(player=combatant.player).exclude(fight=combatant.fight)
    previous = earlier.filter(fight__dice_rolled__gt=0).order_by("pk").last()
    if not previous:
        return {}
    preferences = dict(previous.preferences)
    hand = PARRY_HAND.get(preferences.get("reaction", ""))
    if hand and (not (weapon := getattr(combatant, hand)) or weapon != getattr(previous, hand)):
        del preferences["reaction"]
    return preferences


def side_with_room(locked: LockedFight, wanted: str) -> str:
    """The side for a newcomer: `wanted` if it has room, or with none wanted, the emptiest."""
    line_up = sides.line_up(locked.fight, locked.combatants)
    offered = [side for side in line_up if side.room and wanted in ("", side.key)]
    if not offered:
        raise ValidationError(_("That side has no place left."), code="full")
    key = max(offered, key=lambda side: side.room).key
    return sides.lone_side(locked.combatants) if key == sides.ALONE else key


def undo_agreement(locked: LockedFight) -> None:
    """Turn an agreed fight back into a proposal, and release its warriors."""
    if locked.fight.status == Fight.Status.AGREED:
        release(warriors=[combatant.warrior for combatant in locked.combatants])
        locked.fight.combatants.update(engaged=False)
    locked.fight.status, locked.fight.waits_for_referee = Fight.Status.PROPOSED, False


def remove_combatants(
    locked: LockedFight, leavers: list[Combatant], why: Callable[[], str] | None = None
) -> None:
    """Remove fighters and renumber the rest, since the engine counts from 0. Their posts stay.

    With a `why`, their players are told.
    """
    undo_agreement(locked)
    for leaver in leavers:
        if why and leaver.player != locked.user:
            announce_lost_place(locked.fight, leaver, why)
    locked.fight.posts.filter(combatant__in=leavers).update(combatant=None)
    locked.combatants[:] = [one for one in locked.combatants if one not in leavers]
    locked.fight.combatants.filter(pk__in=[one.pk for one in leavers]).delete()
    for number, combatant in enumerate(locked.combatants):
        combatant.number = number
        combatant.save(update_fields=["number"])


def check_candidate(user: User, campaign: Campaign, entry: Candidate) -> None:
    """Check that the warrior is the user's, is free, and can use the chosen kit and style."""
    warrior = entry.warrior
    warrior.refresh_from_db()
    require_player(user, campaign)
    if warrior.owner_id != user.pk or warrior.campaign_id != campaign.pk:
        raise PermissionDenied(_("That warrior is not yours."))
    if warrior.status != Warrior.Status.ACTIVE or warrior.engaged:
        raise ValidationError(_("%(name)s is not free to fight.") % {"name": warrior}, code="not_free")
    check_loadout(entry)


def check_loadout(entry: Candidate) -> None:
    warrior = entry.warrior
    check_new_kit(warrior, entry.kit or kit_of(warrior))
    if entry.style and all(style.key != entry.style for style in sheet_of(warrior).styles):
        raise refusal("unknown_style")


def save_phrase(combatant: Combatant, phrase: str) -> None:
    phrase = unicodedata.normalize("NFC", phrase.strip())
    if len(phrase) > MAX_PHRASE or len(phrase.splitlines()) > 1:
        message = _("A phrase is one line, of at most %(most)d characters.") % {"most": MAX_PHRASE}
        raise ValidationError({"phrase": message})
    combatant.phrase = phrase
    combatant.save(update_fields=["phrase"])


def _waiting_match(warrior: Warrior, other_than: int) -> Match | None:
    waiting = Match.objects.filter(fight__status=Fight.Status.PROPOSED, fight__combatants__warrior=warrior)
    return waiting.exclude(fight=other_than).first()


def require_no_match(warrior: Warrior, fight: Fight) -> None:
    """Keep a warrior whose match waits out of any other fight, which would stop him from confirming it."""
    if match := _waiting_match(warrior, fight.pk):
        message = _("%(name)s has a match to fight first, in %(tournament)s.")
        raise ValidationError(message % {"name": warrior, "tournament": match.tournament}, code="has_match")


def is_free(combatant: Combatant) -> bool:
    """Whether the warrior is active, has no other fight or match, and still has the same owner."""
    warrior = combatant.warrior
    same_owner = warrior.house or warrior.owner_id == combatant.player_id
    is_idle = not warrior.engaged and not _waiting_match(warrior, combatant.fight_id)
    return same_owner and warrior.status == Warrior.Status.ACTIVE and is_idle
