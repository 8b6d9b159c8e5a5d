"""Forms for calling reinforcements, and for answering a call."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from combat.challenges.forms.duels import CandidateForm
from combat.challenges.forms.melees import HouseForm
from combat.challenges.forms.staging import PicksForm
from combat.encounters.selectors import available_warriors, side_names
from combat.selectors.fights import Part


class ReinforcementsForm(HouseForm, PicksForm):
    def __init__(self, data: Mapping[str, Any] | None, part: Part) -> None:
        super().__init__(data)
        warriors = available_warriors(part.fight).exclude(pk__in=part.fight.summonses.values("warrior"))
        self.offer(list(warriors), side_names(part), surprise=False, exemption=bool(part.fight.place_id))


class SummonsForm(CandidateForm):
    text = ProseField(label=_("Your words (optional)"), rows=3)
