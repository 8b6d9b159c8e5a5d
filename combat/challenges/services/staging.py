"""What a referee adds to a fight that he arranges: a title, a place, an ambush, and each fighter's part."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell
from combat.models import Combatant, Fight
from combat.models.fights import MAX_TITLE
from combat.models.stunts import Place
from combat.policies.manners import MANNERS
from combat.selectors.matchups import name_of
from combat.stunts.selectors import places_of


@dataclass(frozen=True)
class Staging:
    """`surprised`, `exempt` and `manners` go by the warrior's id. With no manner, he keeps his sheet's."""

    title: str = ""
    place: Place | None = None
    ambush: bool = False
    surprised: Collection[int] = ()
    exempt: Collection[int] = ()
    manners: Mapping[int, str] = field(default_factory=dict)


def stage_fight(fight: Fight, staging: Staging) -> None:
    title = " ".join(staging.title.split())
    check_text("title", title, MAX_TITLE)
    if staging.place:
        check_among("place", staging.place, list(places_of(fight.campaign)))
    fight.title, fight.place, fight.ambush = title, staging.place, staging.ambush
    fight.save(update_fields=["title", "place", "ambush"])


def stage_combatant(combatant: Combatant, staging: Staging) -> None:
    warrior = combatant.warrior_id
    combatant.surprised = warrior in staging.surprised
    combatant.exempt = warrior in staging.exempt and bool(combatant.fight.place_id)
    if combatant.house and (manner := staging.manners.get(warrior)):
        check_among(f"manner-{warrior}", manner, MANNERS)
        combatant.manner = manner
    combatant.save(update_fields=["surprised", "exempt", "manner"])


def is_ambushed(fight: Fight, combatant: Combatant) -> bool:
    """Whether he is in the fight without his player having been asked."""
    return fight.ambush and not combatant.house and combatant.warrior.allows_ambush


def announce_ambush(referee: User, combatant: Combatant) -> None:
    """Tell a player that his warrior has been put in a fight unasked."""
    fight = combatant.fight
    fighters = list(fight.combatants.all())

    def news() -> str:
        return (
            name_of(fight, fighters) + "\n" + _("You were not asked, because this warrior allows ambushes.")
        )

    where = fight.campaign, f"ambush:{combatant.pk}", fight.get_absolute_url()
    tell([combatant.player], Kind.AMBUSHED, *where, actor=referee, name=combatant.name, news=news)
