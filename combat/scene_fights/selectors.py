"""The cards that show a fight in a scene, and the way back from the fight."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import ScenePost
from campaigns.scenes.hooks import Card
from campaigns.scenes.selectors.access import SceneSeat, visible_posts
from combat.fights.ending import Ending, ending_of
from combat.models import Fight
from combat.models.scene_fights import SceneFight
from combat.selectors.fights import Part, visible_fight

TEMPLATE = "combat/scene_fights/card.html"


@dataclass(frozen=True)
class FightCard:
    fight: Fight
    is_result: bool
    ending: Ending | None = None


def fight_cards(here: SceneSeat, posts: list[ScenePost]) -> list[Card]:
    ids, cards = {post.pk for post in posts}, []
    links = SceneFight.objects.filter(Q(opening__in=ids) | Q(result__in=ids))
    for link in links.select_related("fight").prefetch_related("fight__combatants"):
        cards.append(Card(link.opening_id, TEMPLATE, FightCard(link.fight, False)))
        if link.result_id and link.result_id in ids:
            ending = ending_of(visible_fight(here.viewer, link.fight_id))
            cards.append(Card(link.result_id, TEMPLATE, FightCard(link.fight, True, ending)))
    return cards


def origin_of(part: Part) -> ScenePost | None:
    """The post from which the fight started, if the viewer may read it."""
    opening = SceneFight.objects.filter(fight=part.fight).values("opening")
    return visible_posts(part.viewer).filter(pk__in=opening).select_related("scene").first()
