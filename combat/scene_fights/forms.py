"""The form for arranging a fight, filled in with a scene's cast."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Scene
from combat.challenges.forms.melees import ArrangeForm
from combat.models.fights import MAX_TITLE
from combat.selectors.sides import BLUE, RED


class SceneFightForm(ArrangeForm):
    """The players' warriors face the house's. With none of the house's, the cast is split in two."""

    def __init__(self, data: Mapping[str, Any] | None, scene: Scene) -> None:
        super().__init__(data, scene.campaign)
        present = set(scene.participants.values_list("warrior_id", flat=True))
        spoken = scene.posts.filter(private=False).values_list("warrior_id", flat=True)
        present.update(filter(None, spoken.distinct()))
        cast = [warrior for warrior in self.warriors if warrior.pk in present]
        self.warriors.sort(key=lambda warrior: warrior.pk not in present)
        against_the_house = len({warrior.house for warrior in cast}) > 1
        for place, warrior in enumerate(cast):
            is_blue = warrior.house if against_the_house else place % 2
            self.initial[f"side-{warrior.pk}"] = BLUE if is_blue else RED
        # The whole campaign sees a fight's title.
        self.initial["title"] = scene.title[:MAX_TITLE] if scene.for_everyone else ""
