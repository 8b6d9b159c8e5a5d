"""A referee's call for reinforcements."""

from collections.abc import Collection, Mapping, Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from combat.challenges.services.melees import Pick, first_style, require_no_own_warrior
from combat.challenges.services.places import Candidate
from combat.challenges.services.staging import Staging, announce_ambush, stage_combatant
from combat.encounters.selectors import places_left, side_names
from combat.encounters.services.arrivals import check_arrival, require_open_to_arrivals, send_in, take_place
from combat.encounters.services.summonses import summon
from combat.models import Combatant, Fight, Post
from combat.services.checks import require_referee
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.services.refusals import REFUSALS


def call_reinforcements(
    *,
    user: User,
    fight: Fight,
    picks: Sequence[Pick],
    exempt: Collection[int] = (),
    manners: Mapping[int, str] | None = None,
    by_hand: bool = False,
    text: str = "",
) -> Post | None:
    """Call each picked warrior to his side, and return the post that says so, if there is one.

    The house's warriors, and those whose players allow ambushes, set off at once. The others are summoned.
    """
    staging = Staging(exempt=exempt, manners=manners or {})
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_open_to_arrivals(locked)
        _check_picks(locked, picks, by_hand)
        arriving: list[Combatant] = []
        for warrior, side in picks:
            check_arrival(locked, warrior, side)
            if warrior.house or warrior.allows_ambush:
                player = user if warrior.house and by_hand else warrior.owner
                arriving.append(
                    take_place(locked, Candidate(warrior, style=first_style(warrior)), side, player)
                )
                stage_combatant(arriving[-1], staging)
            else:
                summon(locked, warrior, side, exempt=warrior.pk in exempt)
        kind = Post.Kind.PLAY if arriving else Post.Kind.STORY
        post = locked.add_post(locked.part.referee_voice, text=text, kind=kind) if arriving or text else None
        for combatant in arriving:
            send_in(locked, combatant)
            if not combatant.house:
                announce_ambush(user, combatant)
    return post


def _check_picks(locked: LockedFight, picks: Sequence[Pick], by_hand: bool) -> None:
    warriors = [warrior for warrior, _side in picks]
    if not picks or len(set(warriors)) < len(picks):
        raise ValidationError(_("Choose at least one warrior, and each only once."))
    for warrior, side in picks:
        check_among(f"side-{warrior.pk}", side, side_names(locked.part))
    if waiting := locked.fight.summonses.filter(warrior__in=warriors).first():
        raise ValidationError(
            _("%(name)s has been called already.") % {"name": waiting.warrior}, code="stale"
        )
    if len(picks) > (left := places_left(locked.part)):
        room = _("There is room for %(left)s more.")
        said = [REFUSALS["full"], room % {"left": left} if left else "", _("Nobody was called.")]
        raise ValidationError(" ".join(map(str, filter(None, said))), code="full")
    if by_hand and any(warrior.house for warrior in warriors):
        picks_own = any(warrior.owner == locked.user for warrior in warriors)
        require_no_own_warrior(picks_own or bool(locked.part.interested))
