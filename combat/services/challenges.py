"""From a challenge to the first roll. Nobody is bound until everyone has agreed to the same terms."""

import secrets
import unicodedata
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import require_player, require_running
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.engine.dice import commitment
from combat.engine.state import MAX_ROUNDS, Entrant, Setup, Terms
from combat.models import MAX_PHRASE, Combatant, Fight, Post
from combat.selectors.fights import kit_in
from combat.services.automatic import carry_on
from combat.services.refusals import refusal
from combat.services.table import Table, at_table
from warriors import services as warriors
from warriors.models import Warrior
from warriors.selectors import Kit, check_kit, kit_of, sheet_of

SIDES = ("red", "blue")
SEED_BYTES = 32


@dataclass(frozen=True)
class Entry:
    """A warrior as he comes to a fight. With no `kit`, he brings his own."""

    warrior: Warrior
    kit: Kit | None = None
    style: str = ""


@transaction.atomic
def challenge(*, user: User, entry: Entry, rival: Warrior | None, terms: Terms, text: str = "") -> Fight:
    """With no `rival`, any player may take it up."""
    campaign = entry.warrior.campaign
    require_running(campaign)
    # The same form sent twice at once queues here, so that the second finds the first.
    Warrior.objects.select_for_update().get(pk=entry.warrior.pk)
    _require_entry(user, campaign, entry)
    if rival:
        if rival.campaign_id != campaign.pk or rival.status != Warrior.Status.ACTIVE or not rival.owner_id:
            raise ValidationError({"rival": _("That warrior cannot be challenged here.")})
        if rival.owner_id == user.pk:
            raise ValidationError({"rival": _("Choose another player's warrior.")})
    if _is_pending(entry.warrior, rival):
        raise ValidationError(_("You have made this challenge already, and it is waiting for an answer."))
    fight = create_fight(campaign, user, terms)
    challenger = enter(fight, entry, SIDES[0], user, accepted=True)
    if rival:
        enter(fight, Entry(rival), SIDES[1], rival.owner, accepted=False)
    if text:
        with at_table(user, fight) as table:
            table.write(Post.Voice.PLAYER, challenger, text, Post.Kind.STORY)
    return fight


def _is_pending(challenger: Warrior, rival: Warrior | None) -> bool:
    sent = challenger.combats.filter(number=0, fight__status=Fight.Status.PROPOSED).values("fight")
    rivals = Combatant.objects.filter(fight__in=sent, number=1)
    if rival:
        return rivals.filter(warrior=rival).exists()
    return sent.exclude(fight__in=rivals.values("fight")).exists()


def create_fight(campaign: Campaign, proposer: User | None, terms: Terms, places: int = 2) -> Fight:
    if not terms.round_limit or not 1 <= terms.round_limit <= MAX_ROUNDS:
        raise ValidationError(
            {"round_limit": _("A fight lasts from 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}}
        )
    seed = secrets.token_bytes(SEED_BYTES)
    return Fight.objects.create(
        campaign=campaign,
        proposer=proposer,
        places=places,
        round_limit=terms.round_limit,
        first_blood=terms.first_blood,
        friendly=terms.friendly,
        pin_yields=terms.pin_yields,
        seed=seed.hex(),
        commitment=commitment(seed),
    )


def enter(fight: Fight, entry: Entry, side: str, player: User | None, accepted: bool) -> Combatant:
    warrior = entry.warrior
    previous = warrior.combats.filter(player=player).order_by("-pk").first()
    combatant = Combatant(
        fight=fight,
        number=fight.combatants.count(),
        side=side,
        warrior=warrior,
        name=warrior.name,
        player=player,
        accepted=accepted,
        preferences=previous.preferences if previous else {},
    )
    _outfit(combatant, entry)
    return combatant


def _outfit(combatant: Combatant, entry: Entry) -> None:
    kit = entry.kit or kit_of(entry.warrior)
    combatant.main, combatant.off, combatant.armour = kit.main, kit.off, kit.armour
    combatant.style = entry.style
    combatant.save()


def _require_entry(user: User, campaign: Campaign, entry: Entry) -> None:
    warrior = entry.warrior
    warrior.refresh_from_db()
    require_player(user, campaign)
    if warrior.owner_id != user.pk or warrior.campaign_id != campaign.pk:
        raise PermissionDenied(_("That warrior is not yours."))
    if warrior.status != Warrior.Status.ACTIVE or warrior.engaged:
        raise ValidationError(_("%(name)s is not free to fight.") % {"name": warrior}, code="not_free")
    check_kit(warrior, entry.kit or kit_of(warrior))
    if entry.style and all(style.key != entry.style for style in sheet_of(warrior).styles):
        raise refusal("unknown_style")


def _require_status(table: Table, *statuses: str) -> None:
    if table.fight.status not in statuses:
        raise ValidationError(_("This challenge has been answered already."), code="stale")


def accept(*, user: User, fight: Fight, entry: Entry, phrase: str = "", text: str = "") -> None:
    """Loadouts are part of the terms: if he changes his, the others are asked again."""
    with at_table(user, fight) as table:
        _require_status(table, Fight.Status.PROPOSED)
        _require_entry(user, fight.campaign, entry)
        combatant = next((one for one in table.part.own if one.warrior_id == entry.warrior.pk), None)
        if combatant and combatant.accepted:
            raise ValidationError(_("You have accepted this challenge already."), code="stale")
        if combatant:
            _restate(table, combatant, entry)
        elif table.part.has_room and not table.part.own:
            combatant = enter(fight, entry, SIDES[1], user, accepted=True)
            table.combatants.append(combatant)
        else:
            raise PermissionDenied(_("This challenge is for somebody else."))
        _set_phrase(combatant, phrase)
        if text:
            table.write(Post.Voice.PLAYER, combatant, text, Post.Kind.STORY)
        if len(table.combatants) == fight.places and all(one.accepted for one in table.combatants):
            agree(table, fight.campaign.fights_need_approval)


def _restate(table: Table, combatant: Combatant, entry: Entry) -> None:
    before = kit_in(combatant)
    combatant.accepted = True
    _outfit(combatant, entry)
    if kit_in(combatant) == before:
        return
    table.fight.waiting_since = timezone.now()
    for other in table.combatants:
        if other.player_id and other.player_id != combatant.player_id:
            other.accepted = False
            other.save(update_fields=["accepted"])


def set_phrase(*, user: User, fight: Fight, fighter: int, phrase: str) -> None:
    with at_table(user, fight) as table:
        combatant = table.own(fighter)
        if fight.status not in Fight.UNBEGUN:
            raise ValidationError(_("The fight has begun, so its phrases are fixed."), code="stale")
        _set_phrase(combatant, phrase)


def _set_phrase(combatant: Combatant, phrase: str) -> None:
    phrase = unicodedata.normalize("NFC", phrase.strip())
    if len(phrase) > MAX_PHRASE or len(phrase.splitlines()) > 1:
        message = _("A phrase is one line, of at most %(most)d characters.") % {"most": MAX_PHRASE}
        raise ValidationError({"phrase": message})
    combatant.phrase = phrase
    combatant.save(update_fields=["phrase"])


def agree(table: Table, needs_approval: bool) -> None:
    """Bind the warriors, and begin unless a referee must approve."""
    warriors.engage(warriors=[combatant.warrior for combatant in table.combatants])
    table.fight.combatants.update(engaged=True)
    if needs_approval:
        _setup(table)
        table.fight.status, table.fight.waits_for_referee = Fight.Status.AGREED, True
        table.fight.waiting_since = timezone.now()
    else:
        table.write(Post.Voice.HOUSE)
        _begin(table)


def approve_fight(*, user: User, fight: Fight, text: str = "") -> None:
    with at_table(user, fight) as table:
        table.require_referee()
        _require_status(table, Fight.Status.AGREED)
        table.write(table.part.referee_voice, text=text)
        _begin(table)


def _setup(table: Table) -> Setup:
    entrants = []
    for combatant in table.combatants:
        kit = kit_in(combatant)
        try:
            check_kit(combatant.warrior, kit)
        except ValidationError as fault:
            message = _("%(name)s can no longer carry the loadout in these terms. %(fault)s")
            raise ValidationError(message % {"name": combatant, "fault": fault.messages[0]}) from None
        sheet = sheet_of(combatant.warrior, kit)
        known = any(style.key == combatant.style for style in sheet.styles)
        entrants.append(Entrant(combatant.side, sheet, combatant.style if known else None))
    return Setup(tuple(entrants), table.fight.campaign.rules, table.fight.terms, table.part.phrases)


def _begin(table: Table) -> None:
    table.run(_setup(table))
    carry_on(table)


def call_off(*, user: User, fight: Fight, text: str = "") -> None:
    """Decline, withdraw or refuse a fight that has not begun."""
    with at_table(user, fight) as table:
        part = table.part
        if not part.own:
            table.require_referee()
        _require_status(table, *Fight.UNBEGUN)
        voice, speaker = (Post.Voice.PLAYER, part.own[0]) if part.own else (Post.Voice.REFEREE, None)
        if text:
            table.write(voice, speaker, text, Post.Kind.STORY)
        cancel(table)


def cancel(table: Table) -> None:
    if table.fight.status == Fight.Status.AGREED:
        warriors.release(warriors=[combatant.warrior for combatant in table.combatants])
        table.fight.combatants.update(engaged=False)
    table.fight.status, table.fight.waits_for_referee = Fight.Status.CANCELLED, False


@transaction.atomic
def start_practice(*, user: User, entry: Entry, opponent: Entry) -> Fight:
    """A friendly against the house, that begins at once."""
    campaign = entry.warrior.campaign
    if not campaign.practice:
        raise PermissionDenied
    _require_entry(user, campaign, entry)
    fight = create_fight(campaign, user, Terms(friendly=True))
    enter(fight, entry, SIDES[0], user, accepted=True)
    enter(fight, opponent, SIDES[1], None, accepted=True)
    with at_table(user, fight) as table:
        agree(table, needs_approval=False)
    return fight
