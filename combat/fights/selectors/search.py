"""Searching a campaign's fights by warrior name, ignoring accents."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from combat.fights.selectors.lists import with_list_data
from combat.models import Combatant, Fight
from warriors.models import Warrior
from warriors.sheets.selectors.search import filter_by_name


def search_fights(campaign: Campaign, statuses: tuple[str, ...], words: str) -> QuerySet[Fight]:
    """The fights of any warrior whose name contains `words`.

    With no `statuses`, all that were not called off.
    """
    if words:
        # The warriors imply the campaign. Naming it too would make SQLite walk all of its fights.
        warriors = filter_by_name(Warrior.objects.filter(campaign=campaign), words)
        fights = with_list_data(
            Fight.objects.filter(pk__in=Combatant.objects.filter(warrior__in=warriors).values("fight"))
        )
    else:
        fights = with_list_data(campaign.fights.all())
    if statuses:
        return fights.filter(status__in=statuses).order_by("-updated")
    return fights.exclude(status=Fight.Status.CANCELLED).order_by("-pk")
