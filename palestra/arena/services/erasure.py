"""What deleting an account takes out of the arena."""

from functools import partial

from django.db import transaction

from campaigns.accounts.models import User
from combat.models import Combatant, Fight
from palestra.arena.models import Career
from warriors.models import Change, Injury, Prize, Warrior


def erase_from_arena(user: User) -> None:
    """Delete the user's ladder bouts, careers and warriors. One who met another player stays, retired.

    The caller has the transaction and the arena's lock, and has taken the user out of it.
    """
    warriors = Warrior.objects.filter(owner=user, campaign__arena=True)
    bouts = list(
        Fight.objects.filter(combatants__warrior__in=warriors, rung__gt=0).values_list("pk", flat=True)
    )
    Fight.objects.filter(pk__in=bouts).delete()
    Career.objects.filter(warrior__in=warriors).delete()
    for model in (Change, Injury, Prize):
        model.objects.filter(warrior__in=warriors, fight_id__in=bouts).update(fight_id=None)
    for warrior in warriors.exclude(pk__in=Combatant.objects.filter(warrior__in=warriors).values("warrior")):
        if warrior.portrait:
            transaction.on_commit(partial(warrior.portrait.storage.delete, warrior.portrait.name))
        warrior.delete()
