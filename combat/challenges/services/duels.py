"""Making, accepting, approving and calling off a challenge.

No warrior is engaged until everyone has agreed to the same terms.
"""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.selectors import taker_of, terms_fingerprint
from combat.challenges.services.places import (
    Candidate,
    add_combatant,
    apply_loadout,
    check_candidate,
    is_free,
    remove_combatants,
    require_no_match,
    save_phrase,
    side_with_room,
    undo_agreement,
)
from combat.challenges.services.staging import is_ambushed
from combat.engine.dice import commitment
from combat.engine.state import MAX_ROUNDS, Entrant, Setup, Terms
from combat.models import Combatant, Fight, Post
from combat.models.deadlines import MAX_HOURS
from combat.models.tournaments import Match
from combat.selectors import news
from combat.selectors.fights import Part, kit_in
from combat.selectors.sides import BLUE, DUEL, RED
from combat.services.checks import (
    own_combatant,
    require_referee,
)
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.stunts.selectors import book_of
from warriors.fighting.services import engage
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import check_kit, sheet_of

SIDES = (RED, BLUE)
SEED_BYTES = 32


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


def lock_for_challenge(user: User, entry: Candidate) -> Campaign:
    """Lock the campaign, check that the user may send this warrior, and return the campaign."""
    campaign = entry.warrior.campaign
    # The same form sent twice at once queues here, so that the second finds the first.
    lock_campaign(campaign)
    require_not_archived(campaign)
    check_candidate(user, campaign, entry)
    return campaign


def _is_already_proposed(challenger: Warrior, rival: Warrior | None) -> bool:
    sent = challenger.combats.filter(
        number=0, fight__status=Fight.Status.PROPOSED, fight__places=DUEL
    ).values("fight")
    rivals = Combatant.objects.filter(fight__in=sent, number=1)
    if rival:
        return rivals.filter(warrior=rival).exists()
    named = rivals.filter(fight__confirms_rival=False)
    return sent.exclude(fight__in=named.values("fight")).exists()


def create_fight(
    campaign: Campaign, proposer: User | None, terms: Terms, places: int = 2, turn_hours: int | None = None
) -> Fight:
    """Create a proposed fight, with its secret seed and no fighters yet."""
    check_turn_hours(turn_hours)
    rounds = checked_rounds(terms.round_limit)
    seed = secrets.token_bytes(SEED_BYTES)
    return Fight.objects.create(
        campaign=campaign,
        proposer=proposer,
        places=places,
        turn_hours=turn_hours,
        round_limit=rounds,
        first_blood=terms.first_blood,
        friendly=terms.friendly,
        pin_yields=terms.pin_yields,
        stunts=terms.stunts,
        seed=seed.hex(),
        commitment=commitment(seed),
    )


def require_status(locked: LockedFight, *statuses: str) -> None:
    if locked.fight.status not in statuses:
        raise ValidationError(_("This challenge has been answered already."), code="stale")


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


def turn_away(*, user: User, fight: Fight, taker: int) -> None:
    """Refuse the combatant with the id `taker`, who took up an open challenge. It is then open again."""
    with change_fight(user, fight) as locked:
        if fight.proposer_id != user.pk or not locked.part.own:
            raise PermissionDenied(_("Only the challenger can turn a rival away."))
        waiting = taker_of(locked.part)
        if not waiting or waiting.pk != taker:
            raise ValidationError(_("That warrior is no longer waiting for your answer."), code="stale")
        _reopen(locked, waiting, lambda: _("The challenger turned down that warrior or that loadout."))


def _reopen(locked: LockedFight, taker: Combatant, why: Callable[[], str] | None) -> None:
    remove_combatants(locked, [taker], why)
    locked.fight.waiting_since = timezone.now()
    (challenger,) = locked.combatants
    challenger.accepted = True
    challenger.save(update_fields=["accepted"])


def set_phrase(*, user: User, fight: Fight, fighter: int, phrase: str) -> None:
    with change_fight(user, fight) as locked:
        combatant = own_combatant(locked.part, fighter)
        if fight.status not in Fight.UNBEGUN:
            raise ValidationError(_("The fight has begun, so its phrases are fixed."), code="stale")
        save_phrase(combatant, phrase)


def agree(locked: LockedFight, needs_approval: bool) -> None:
    """Engage the warriors, and begin the fight unless a referee must approve it."""
    engage(warriors=[combatant.warrior for combatant in locked.combatants])
    for combatant in locked.combatants:
        require_no_match(combatant.warrior, locked.fight)
        if combatant.player_id and not combatant.house and combatant.warrior.owner_id != combatant.player_id:
            raise ValidationError(_("%(name)s is not free to fight.") % {"name": combatant}, code="not_free")
    locked.fight.combatants.update(engaged=True)
    if needs_approval:
        _engine_setup(locked)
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


def _engine_setup(locked: LockedFight) -> Setup:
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


def can_begin(locked: LockedFight) -> bool:
    """Whether every fighter can still carry the agreed loadout."""
    try:
        _engine_setup(locked)
    except ValidationError:
        return False
    return True


def begin(locked: LockedFight) -> None:
    locked.run(_engine_setup(locked))


def call_off(*, user: User, fight: Fight, text: str = "") -> None:
    """Decline, withdraw or refuse a fight that has not begun.

    A guest in a melee, or one who took up an open challenge that is not yet agreed, only leaves his place.
    """
    with change_fight(user, fight) as locked:
        part = locked.part
        proposed = part.seat.plays and fight.proposer_id == user.pk and fight.places > DUEL
        if not part.own and not proposed:
            require_referee(locked.part)
        require_status(locked, *Fight.UNBEGUN)
        require_may_put_off(locked)
        add_comment(locked, text)
        if taker_of(part) in part.own or (fight.places > DUEL and not proposed and not part.referees):
            leave(locked, part.own)
        else:
            cancel(locked, partial(_who_called_off, part))


def _who_called_off(part: Part) -> str:
    said = _("A referee called it off.")
    if part.interested:
        said = _("%(name)s will not fight it.") % {"name": part.interested[0]}
    elif not part.referees:
        said = _("Whoever proposed it has taken it back.")
    if news.tournament_name(part.fight):
        return said + "\n" + _("The match is not decided, and its fight is made again.")
    return said


def require_may_put_off(locked: LockedFight) -> None:
    """Let players put off a match only once: each new fight has a new clock, so it could go on for ever."""
    if not locked.part.referees and Match.objects.filter(fight=locked.fight, called_off__gt=0).exists():
        message = _("This match has been put off before. Fight it, or concede it on the tournament's page.")
        raise ValidationError(message, code="put_off")


def add_comment(locked: LockedFight, text: str) -> None:
    """Post the user's optional words as a story post, as his own fighter if he has one."""
    if text:
        speaker = next((one for one in locked.part.own if not one.house), None)
        voice = Post.Voice.REFEREE if locked.part.referees and not speaker else Post.Voice.PLAYER
        locked.add_post(voice, speaker, text, Post.Kind.STORY)


def leave(locked: LockedFight, leavers: list[Combatant], why: Callable[[], str] | None = None) -> None:
    """Remove fighters before the start.

    That reopens a challenge that was only taken up, and cancels any other duel, or a melee with nobody left.
    """
    if leavers == [taker_of(locked.part)]:
        _reopen(locked, leavers[0], why)
    elif locked.fight.places <= DUEL or len(leavers) == len(locked.combatants):
        cancel(locked, why)
    else:
        remove_combatants(locked, leavers, why)


def cancel(locked: LockedFight, why: Callable[[], str] | None = None, *, quietly: bool = False) -> None:
    """Mark a fight that has not begun as called off, and release its warriors.

    `why` goes in the notice. A caller that sends its own notice cancels `quietly`.
    """
    undo_agreement(locked)
    locked.why_ended = None if quietly else why or str
    locked.fight.status = Fight.Status.CANCELLED


@transaction.atomic
def start_practice(*, user: User, entry: Candidate, opponent: Candidate) -> Fight:
    """Create a friendly fight against the house, and begin it at once."""
    campaign = entry.warrior.campaign
    lock_campaign(campaign)
    if not campaign.practice:
        raise PermissionDenied
    check_candidate(user, campaign, entry)
    fight = create_fight(campaign, user, Terms(friendly=True))
    add_combatant(fight, entry, SIDES[0], user, accepted=True)
    add_combatant(fight, opponent, SIDES[1], None, accepted=True)
    with change_fight(user, fight) as locked:
        agree(locked, needs_approval=False)
    return fight


@transaction.atomic
def start_ladder_bout(
    *, user: User, entry: Candidate, opponents: Sequence[Candidate], rung: int, lethal: bool, turn_hours: int
) -> Fight:
    """Begin a bout of the arena's ladder at once. Only the player's warrior is engaged."""
    campaign = lock_for_challenge(user, entry)
    if not campaign.arena:
        raise PermissionDenied
    fight = create_fight(campaign, user, Terms(), 1 + len(opponents), turn_hours)
    own = add_combatant(fight, entry, RED, user, accepted=True)
    for opponent in opponents:
        add_combatant(fight, opponent, BLUE, None, accepted=True)
    engage(warriors=[entry.warrior])
    own.engaged = True
    own.save(update_fields=["engaged"])
    with change_fight(user, fight) as locked:
        fight.rung, fight.team_places = rung, {RED: 1, BLUE: len(opponents)}
        locked.add_post(Post.Voice.HOUSE)
        setup = _engine_setup(locked)
        entrants = tuple(replace(one, fixed=one.side == BLUE) for one in setup.entrants)
        locked.run(replace(setup, entrants=entrants, rules=replace(setup.rules, lethal=lethal)))
    return fight


def checked_rounds(rounds: int | None) -> int:
    if rounds is None or not 1 <= rounds <= MAX_ROUNDS:
        raise ValidationError(
            {"round_limit": _("A fight lasts from 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}}
        )
    return rounds


def check_turn_hours(hours: int | None) -> None:
    if hours is not None and not 0 <= hours <= MAX_HOURS:
        raise ValidationError({"turn_hours": _("Give from 0 to %(most)d hours.") % {"most": MAX_HOURS}})
