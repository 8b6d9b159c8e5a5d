"""Agreeing, approving and beginning a fight. Agreement is what engages its warriors."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from combat.challenges.services.places import is_free, remove_combatants, require_no_match
from combat.challenges.services.proposing import require_status
from combat.engine.state import Entrant, Setup
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import kit_in
from combat.selectors.sides import DUEL
from combat.services.checks import require_referee
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.stunts.selectors import book_of
from warriors.fighting.services import engage
from warriors.sheets.selectors.numbers import check_kit, sheet_of


def agree_if_ready(locked: LockedFight, approved: bool = False) -> None:
    """Agree the fight if every place is taken and accepted.

    A fight that a referee set up, with none of that referee's warriors in it, needs no further approval.
    """
    fight, combatants = locked.fight, locked.combatants
    if fight.places > DUEL and (gone := [one for one in combatants if not is_free(one)]):
        # Taking a place does not engage a warrior, so one who has joined another fight loses it.
        remove_combatants(locked, gone, lambda: _("That warrior was no longer free to fight."))
    if len(combatants) < fight.places or not all(one.accepted for one in combatants):
        return
    if fight.proposer and not any(one.player_id == fight.proposer_id and not one.house for one in combatants):
        approved = approved or seat_of(fight.proposer, fight.campaign).referees
    agree(locked, fight.campaign.fights_need_approval and not approved)


def agree(locked: LockedFight, needs_approval: bool) -> None:
    """Engage the warriors, and begin the fight unless a referee must approve it."""
    engage(warriors=[combatant.warrior for combatant in locked.combatants])
    for combatant in locked.combatants:
        require_no_match(combatant.warrior, locked.fight)
        if combatant.player_id and not combatant.house and combatant.warrior.owner_id != combatant.player_id:
            raise ValidationError(_("%(name)s is not free to fight.") % {"name": combatant}, code="not_free")
    locked.fight.combatants.update(engaged=True)
    if needs_approval:
        engine_setup(locked)
        locked.fight.status, locked.fight.waits_for_referee = Fight.Status.AGREED, True
        locked.fight.waiting_since = timezone.now()
    else:
        locked.add_post(Post.Voice.HOUSE)
        begin(locked)


def approve_fight(*, user: User, fight: Fight, text: str = "") -> None:
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_status(locked, Fight.Status.AGREED)
        locked.add_post(locked.part.referee_voice, text=text)
        begin(locked)


def begin(locked: LockedFight) -> None:
    locked.run(engine_setup(locked))


def can_begin(locked: LockedFight) -> bool:
    """Whether every fighter can still carry the agreed loadout."""
    try:
        engine_setup(locked)
    except ValidationError:
        return False
    return True


def engine_setup(locked: LockedFight) -> Setup:
    fight = locked.fight
    return Setup(
        tuple(map(entrant_of, locked.combatants)),
        fight.campaign.rules,
        fight.terms,
        locked.part.phrases,
        stunts=book_of(fight.campaign) if fight.stunts else (),
        place=fight.place.pinned() if fight.place else None,
    )


def entrant_of(combatant: Combatant) -> Entrant:
    """The combatant as the engine pins him."""
    kit = kit_in(combatant)
    try:
        check_kit(combatant.warrior, kit)
    except ValidationError as fault:
        message = _("%(name)s can no longer carry the loadout in these terms. %(fault)s")
        raise ValidationError(message % {"name": combatant, "fault": fault.messages[0]}) from None
    sheet = sheet_of(combatant.warrior, kit)
    style = next((style.key for style in sheet.styles if style.key == combatant.style), None)
    return Entrant(combatant.side, sheet, style, surprised=combatant.surprised, exempt=combatant.exempt)
