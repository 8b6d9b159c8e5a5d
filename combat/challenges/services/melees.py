"""Setting up fights of up to twelve, and answering for house warriors.

No warrior is engaged until the fight is agreed.
"""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_range
from campaigns.models import Campaign
from combat.challenges.selectors import Lobby
from combat.challenges.services.beginning import agree_if_ready
from combat.challenges.services.calling_off import leave, require_may_put_off
from combat.challenges.services.places import (
    Candidate,
    add_combatant,
    is_free,
    remove_combatants,
    require_no_match,
    save_phrase,
)
from combat.challenges.services.proposing import add_comment, create_fight, lock_for_challenge, require_status
from combat.challenges.services.staging import (
    Staging,
    announce_ambush,
    is_ambushed,
    stage_combatant,
    stage_fight,
)
from combat.engine.state import Terms
from combat.models import Combatant, Fight
from combat.selectors import sides
from combat.services import checks
from combat.services.pipeline import change_fight
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import sheet_of

Pick = tuple[Warrior, str]


@transaction.atomic
def open_melee(
    *,
    user: User,
    entry: Candidate,
    terms: Terms,
    places: int,
    teams: bool,
    phrase: str = "",
    text: str = "",
    turn_hours: int | None = None,
) -> Fight:
    """Propose a melee that other players may join.

    `places` is the size of each of two `teams`, or else of the whole free-for-all.
    """
    campaign = lock_for_challenge(user, entry)
    total = places * 2 if teams else places
    _check_size(total, least=sides.DUEL + 1)
    if entry.warrior.combats.filter(
        fight__proposer=user, fight__status=Fight.Status.PROPOSED, fight__places=total
    ).exists():
        raise ValidationError(_("You have made this challenge already, and it is waiting for an answer."))
    fight = create_fight(campaign, user, terms, total, turn_hours)
    save_phrase(
        add_combatant(fight, entry, sides.RED if teams else sides.lone_side([]), user, accepted=True), phrase
    )
    with change_fight(user, fight) as locked:
        add_comment(locked, text)
    return fight


@transaction.atomic
def arrange(
    *,
    user: User,
    campaign: Campaign,
    picks: Sequence[Pick],
    terms: Terms,
    places: int | None = None,
    by_hand: bool = False,
    text: str = "",
    turn_hours: int | None = None,
    staging: Staging | None = None,
) -> Fight:
    """Propose a fight between warriors that a referee picks.

    Each pick is a warrior with his team, or `ALONE`. `places` leaves room for volunteers, as in `open_melee`.
    If nobody has to be asked, as in an ambush that every player allows, it begins at once.
    """
    staging = staging or Staging()
    lock_campaign(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)
    picked = _combatants_for(campaign, picks)
    total = _total_places(picked, places)
    if by_hand and any(one.house for one in picked):
        require_no_own_warrior(any(one.player_id == user.pk for one in picked))
    for pending in campaign.fights.filter(proposer=user, status=Fight.Status.PROPOSED, places=total):
        if set(pending.combatants.values_list("warrior", flat=True)) == {one.warrior_id for one in picked}:
            raise ValidationError(_("You have made this challenge already, and it is waiting for an answer."))
    fight = create_fight(campaign, user, terms, total, turn_hours)
    fight.team_places = sides.team_places(picked, places)
    fight.save(update_fields=["team_places"])
    stage_fight(fight, staging)
    for one in picked:
        player = user if one.house and by_hand else one.player
        entry = Candidate(one.warrior, style=first_style(one.warrior))
        accepted = one.house or is_ambushed(fight, one)
        stage_combatant(add_combatant(fight, entry, one.side, player, accepted), staging)
    with change_fight(user, fight) as locked:
        for combatant in locked.combatants:
            if is_ambushed(fight, combatant):
                require_no_match(combatant.warrior, fight)
                announce_ambush(user, combatant)
        add_comment(locked, text)
        agree_if_ready(locked)
    return fight


def _combatants_for(campaign: Campaign, picks: Sequence[Pick]) -> list[Combatant]:
    """Check the picks, and return an unsaved combatant for each."""
    chosen = {side for _warrior, side in picks}
    if not picks or len({warrior.pk for warrior, _side in picks}) < len(picks):
        raise ValidationError(_("Choose at least one warrior, and each only once."))
    if chosen != {sides.ALONE} and not chosen <= sides.TEAMS.keys():
        raise ValidationError(_("Either everyone is in a team, or everyone fights alone."))
    picked: list[Combatant] = []
    for warrior, side in picks:
        warrior.refresh_from_db()
        free = warrior.status == Warrior.Status.ACTIVE and not warrior.engaged
        if warrior.campaign_id != campaign.pk or not free or not (warrior.house or warrior.owner_id):
            raise ValidationError(_("%(name)s is not free to fight.") % {"name": warrior}, code="not_free")
        key = sides.lone_side(picked) if side == sides.ALONE else side
        if warrior.owner_id and any(one.player_id == warrior.owner_id and one.side != key for one in picked):
            raise ValidationError(_("%(name)s would be playing on two sides.") % {"name": warrior.owner})
        picked.append(Combatant(warrior=warrior, side=key, player=warrior.owner, house=warrior.house))
    return picked


def _total_places(picked: list[Combatant], places: int | None) -> int:
    total = len(picked)
    if not places:
        if len({one.side for one in picked}) < 2:
            raise ValidationError(_("A fight needs two sides. Choose more warriors, or leave places open."))
    else:
        check_range("places", places, 1, sides.MAX_FIGHTERS)
        teams = sides.teams_of(picked)
        groups = [picked] if sides.is_free_for_all(picked) else [teams[k] for k in sides.open_teams(teams)]
        if any(len(group) > places for group in groups):
            raise ValidationError({"places": _("You have chosen more warriors than there are places.")})
        total += sum(places - len(group) for group in groups)
    _check_size(total, least=sides.DUEL)
    return total


def _check_size(total: int, least: int) -> None:
    if not least <= total <= sides.MAX_FIGHTERS:
        message = _("That makes %(total)d fighters, and there must be from %(least)d to %(most)d.")
        raise ValidationError(message % {"total": total, "least": least, "most": sides.MAX_FIGHTERS})


def require_no_own_warrior(has_own_warrior: bool) -> None:
    if has_own_warrior:
        raise ValidationError(_("A warrior of your own is in this fight, so leave the house's to the house."))


def first_style(warrior: Warrior) -> str:
    return next((style.key for style in sheet_of(warrior).styles), "")


def answer_for_house(*, user: User, fight: Fight, by_hand: bool, text: str = "") -> None:
    """Accept a player's challenge to a house warrior. That also approves the fight."""
    with change_fight(user, fight) as locked:
        checks.require_referee(locked.part)
        require_status(locked, Fight.Status.PROPOSED)
        lobby = Lobby(locked.part)
        combatant = lobby.challenged_house
        if not combatant:
            raise ValidationError(_("This challenge has been answered already."), code="stale")
        require_no_own_warrior(by_hand and bool(lobby.own))
        combatant.player, combatant.accepted = user if by_hand else None, True
        combatant.style = first_style(combatant.warrior)
        combatant.save()
        add_comment(locked, text)
        agree_if_ready(locked, approved=True)


def give_up_place(*, user: User, fight: Fight, text: str = "") -> None:
    with change_fight(user, fight) as locked:
        own = Lobby(locked.part).own
        if not own:
            raise PermissionDenied(_("You have no place in this fight."))
        require_status(locked, *Fight.UNBEGUN)
        require_may_put_off(locked)
        add_comment(locked, text)
        leave(locked, own)


def begin_with_present(*, user: User, fight: Fight, text: str = "") -> None:
    """Begin a melee with the fighters who are ready.

    A warrior whose player has not answered, or who has joined another fight meanwhile, loses his place.
    """
    with change_fight(user, fight) as locked:
        lobby = Lobby(locked.part)
        if not lobby.leads:
            raise PermissionDenied(_("Only whoever proposed this fight, or its referee, can do that."))
        require_status(locked, Fight.Status.PROPOSED)
        add_comment(locked, text)
        absent = [one for one in locked.combatants if not one.accepted or not is_free(one)]
        remove_combatants(locked, absent, lambda: _("It begins with the fighters who were ready."))
        if not lobby.has_two_sides:
            raise ValidationError(_("It takes two sides with a fighter ready on each."), code="one_side")
        fight.places, fight.team_places = len(locked.combatants), sides.team_places(locked.combatants)
        agree_if_ready(locked, approved=locked.part.referees)
