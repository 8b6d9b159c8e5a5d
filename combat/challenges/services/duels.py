"""Making and accepting a challenge.

No warrior is engaged until everyone has agreed to the same terms.
"""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.selectors import terms_fingerprint
from combat.challenges.services.beginning import agree_if_ready
from combat.challenges.services.places import (
    Candidate,
    add_combatant,
    apply_loadout,
    check_candidate,
    require_no_match,
    save_phrase,
    side_with_room,
)
from combat.challenges.services.proposing import (
    SIDES,
    add_comment,
    create_fight,
    lock_for_challenge,
    require_status,
)
from combat.challenges.services.staging import is_ambushed
from combat.engine.state import Terms
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import kit_in
from combat.selectors.sides import DUEL
from combat.services.checks import own_combatant
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from warriors.models import Warrior


@transaction.atomic
def challenge(
    *,
    user: User,
    entry: Candidate,
    rival: Warrior | None,
    terms: Terms,
    text: str = "",
    turn_hours: int | None = None,
    phrase: str = "",
    confirms_rival: bool = False,
) -> Fight:
    """Propose a duel.

    With no `rival`, any player may take it up, and with `confirms_rival` the challenger is then asked
    whether he accepts that warrior and loadout. With no `turn_hours`, it keeps the campaign's pace.
    """
    campaign = lock_for_challenge(user, entry)
    if rival:
        answerable = rival.owner_id or (rival.house and not campaign.arena)
        if rival.campaign_id != campaign.pk or rival.status != Warrior.Status.ACTIVE or not answerable:
            raise ValidationError({"rival": _("That warrior cannot be challenged here.")})
        if rival.owner_id == user.pk:
            raise ValidationError({"rival": _("Choose another player's warrior.")})
    if campaign.arena and not terms.friendly:
        raise ValidationError(_("A duel between players in the arena is a friendly."), code="arena")
    if _is_already_proposed(entry.warrior, rival):
        raise ValidationError(_("You have made this challenge already, and it is waiting for an answer."))
    fight = create_fight(campaign, user, terms, turn_hours=turn_hours)
    save_phrase(add_combatant(fight, entry, SIDES[0], user, accepted=True), phrase)
    if rival:
        add_combatant(fight, Candidate(rival), SIDES[1], rival.owner, accepted=False)
    with change_fight(user, fight) as locked:
        fight.confirms_rival = confirms_rival and not rival
        add_comment(locked, text)
    return fight


def _is_already_proposed(challenger: Warrior, rival: Warrior | None) -> bool:
    sent = challenger.combats.filter(
        number=0, fight__status=Fight.Status.PROPOSED, fight__places=DUEL
    ).values("fight")
    rivals = Combatant.objects.filter(fight__in=sent, number=1)
    if rival:
        return rivals.filter(warrior=rival).exists()
    named = rivals.filter(fight__confirms_rival=False)
    return sent.exclude(fight__in=named.values("fight")).exists()


def accept(
    *,
    user: User,
    fight: Fight,
    entry: Candidate,
    phrase: str = "",
    text: str = "",
    side: str = "",
    seen: str = "",
) -> None:
    """Accept a challenge, or take a free place in it.

    In a duel, loadouts are part of the terms: `seen` is the fingerprint of the terms that the player was
    shown.
    """
    with change_fight(user, fight) as locked:
        require_status(locked, Fight.Status.PROPOSED)
        check_candidate(user, fight.campaign, entry)
        require_no_match(entry.warrior, fight)
        combatant = next((one for one in locked.part.own if one.warrior_id == entry.warrior.pk), None)
        if combatant and combatant.accepted:
            raise ValidationError(_("You have accepted this challenge already."), code="stale")
        if seen and seen != terms_fingerprint(locked.part):
            message = _("The terms have changed since you saw them. Look at the loadouts, and answer again.")
            raise ValidationError(message, code="changed")
        if combatant:
            _accept_with_loadout(locked, combatant, entry)
        elif locked.part.has_room and not locked.part.own:
            combatant = add_combatant(fight, entry, side_with_room(locked, side), user, accepted=True)
            locked.combatants.append(combatant)
            if fight.confirms_rival:
                _ask_again(locked, combatant)
        else:
            raise PermissionDenied(_("This challenge is for somebody else."))
        save_phrase(combatant, phrase)
        if text:
            locked.add_post(Post.Voice.PLAYER, combatant, text, Post.Kind.STORY)
        agree_if_ready(locked)


def _accept_with_loadout(locked: LockedFight, combatant: Combatant, entry: Candidate) -> None:
    """Accept for a challenged warrior. In a duel, a changed loadout needs the rival's acceptance again."""
    before = kit_in(combatant)
    combatant.accepted = True
    apply_loadout(combatant, entry)
    if kit_in(combatant) != before and locked.fight.places <= DUEL:
        _ask_again(locked, combatant)


def _ask_again(locked: LockedFight, combatant: Combatant) -> None:
    """Have this fighter's rival accept the terms as they now stand."""
    locked.fight.waiting_since = timezone.now()
    for other in locked.combatants:
        if other.player_id not in (None, combatant.player_id) and not is_ambushed(locked.fight, other):
            other.accepted = False
            other.save(update_fields=["accepted"])


def set_phrase(*, user: User, fight: Fight, fighter: int, phrase: str) -> None:
    with change_fight(user, fight) as locked:
        combatant = own_combatant(locked.part, fighter)
        if fight.status not in Fight.UNBEGUN:
            raise ValidationError(_("The fight has begun, so its phrases are fixed."), code="stale")
        save_phrase(combatant, phrase)
