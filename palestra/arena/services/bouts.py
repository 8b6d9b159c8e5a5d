"""Beginning a bout of the ladder, and writing its result to the career."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.services.house_bouts import start_ladder_bout
from combat.challenges.services.places import Candidate
from combat.engine.closing import learns
from combat.models import Fight
from combat.models.standings import Result
from combat.services.locked_fight import LockedFight
from palestra.arena.models import Career
from palestra.arena.rules.ladder import LADDER, TOP
from palestra.arena.services.careers import lock_career, take_up_weapons
from palestra.arena.services.founding import opponent_for
from warriors.downtime.services.rest import pass_weeks
from warriors.downtime.services.training import spend_weeks
from warriors.models import Warrior
from warriors.prizes.services import award_title
from warriors.rules.body import HANDS
from warriors.sheets.selectors.numbers import sheet_of

# A bout that is left this long is forfeited.
ABANDONED_AFTER_HOURS = 72


def candidate(warrior: Warrior) -> Candidate:
    return Candidate(warrior, style=next((style.key for style in sheet_of(warrior).styles), ""))


@transaction.atomic
def begin_bout(*, user: User, career: Career, rung: int, fought: int | None = None) -> Fight:
    """Begin the bout on the warrior's next rung or, if it has begun already, return it.

    `fought` is how many bouts the player's page knew of. One blow can end a bout before a second tap arrives.
    """
    lock_career(user, career)
    warrior = career.warrior
    if warrior.engaged or (fought is not None and fought < career.fought):
        last = Fight.objects.filter(combatants__warrior=warrior, rung__gt=0).order_by("pk").last()
        if last and last.rung == rung and (last.status in Fight.OPEN or not warrior.engaged):
            return last
    if career.rung == TOP:
        raise ValidationError(
            _("%(name)s has climbed the whole ladder.") % {"name": warrior}, code="at_the_top"
        )
    if rung != career.rung + 1:
        message = _("The ladder is climbed one rung at a time, and the next for %(name)s is rung %(rung)d.")
        raise ValidationError(message % {"name": warrior, "rung": career.rung + 1}, code="wrong_rung")
    opponents = [
        Candidate(opponent_for(warrior.campaign, one), style=one.gear.style)
        for one in LADDER[rung - 1].fighters
    ]
    career.save(update_fields=["played"])
    return start_ladder_bout(
        user=user,
        entry=candidate(warrior),
        opponents=opponents,
        rung=rung,
        lethal=career.mortal,
        turn_hours=ABANDONED_AFTER_HOURS,
    )


def record_bout(locked: LockedFight, results: list[Result]) -> None:
    """A victory takes the rung, and leaves its week for training. Anything else costs that week."""
    fight = locked.fight
    if not fight.rung:
        return
    (result,), combatant = results, locked.combatants[0]
    warrior = result.warrior
    career = Career.objects.get(warrior=warrior)
    career.warrior = warrior
    career.fought += 1
    if result.outcome == "win":
        career.rung, career.bouts, career.weeks = fight.rung, career.fought, warrior.weeks
        career.reached = timezone.now()
        if title := LADDER[fight.rung - 1].title:
            award_title(warrior=warrior, title=title, fight_id=fight.pk, quietly=True)
    elif warrior.living:
        if not learns(locked.state, locked.state.fighters[0]):
            pass_weeks(warrior, 1, fight.pk)
        spend_weeks(warrior, first=warrior.weeks_spent + 1)
    for hand in HANDS:
        if (carried := getattr(combatant, f"{hand}_id")) and not getattr(warrior, f"{hand}_id"):
            career.put_down[hand] = carried
    take_up_weapons(career)
    career.save()
