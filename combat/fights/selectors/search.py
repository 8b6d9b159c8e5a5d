"""Finding a campaign's fights, whatever the accents."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from combat.fights.selectors.lists import listed
from combat.models import Combatant, Fight
from warriors.models import Warrior
from warriors.sheets.selectors.search import named


def fights_found(campaign: Campaign, statuses: tuple[str, ...], words: str) -> QuerySet[Fight]:
    """Those of any warrior whose name holds `words`. With no `statuses`, all that were not called off."""
    if words:
        # The warriors imply the campaign. Naming it too would make SQLite walk all of its fights.
        warriors = named(Warrior.objects.filter(campaign=campaign), words)
        fights = listed(
            Fight.objects.filter(pk__in=Combatant.objects.filter(warrior__in=warriors).values("fight"))
        )
    else:
        fights = listed(campaign.fights.all())
    if statuses:
        return fights.filter(status__in=statuses).order_by("-updated")
    return fights.exclude(status=Fight.Status.CANCELLED).order_by("-pk")
