"""Keeps the terms that a referee has just approved as a stunt."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.engine.decisions import Approval, Proposal
from combat.models.stunts import Stunt
from combat.stunts.services import save_entry
from warriors.models.labels import LOCATION
from warriors.rules.names import distinct_name

_ATTEMPTS = {
    "charge": pgettext_lazy("stunt's name", "charge"),
    "trip": pgettext_lazy("stunt's name", "trip"),
    "disarm": pgettext_lazy("stunt's name", "disarm"),
}


def keep_as_stunt(
    *, user: User, campaign: Campaign, proposal: Proposal, approval: Approval, name: str
) -> None:
    """Add an approved complex action to the book. With no `name`, it is named after what was proposed."""
    terms = _terms_of(proposal, approval)
    book = list(Stunt.objects.filter(campaign=campaign))
    for twin in book:
        if not twin.retired and all(getattr(twin, key) == value for key, value in terms.items()):
            raise ValidationError(
                {"keep": _("The book has these terms already, as %(name)s.") % {"name": twin}}
            )
    taken = [known for one in book for known in (one.name_en, one.name_es)]
    for language in ("en", "es"):
        with translation.override(language):
            terms[f"name_{language}"] = name or distinct_name(_name_of(proposal), taken)
    try:
        save_entry(user=user, entry=Stunt(campaign=campaign), values=terms)
    except ValidationError as refusal:
        raise ValidationError({"keep": refusal.messages}) from None


def _name_of(proposal: Proposal) -> str:
    parts = [str(words) for key, words in _ATTEMPTS.items() if getattr(proposal, key)]
    aim = f" ({LOCATION[proposal.aim]})" if proposal.aim else ""
    return str(capfirst(", ".join(parts)) or _("Special blow")) + aim


def _terms_of(proposal: Proposal, approval: Approval) -> dict[str, Any]:
    if proposal.action.do != "attack":
        raise ValidationError({"keep": _("Only an attack can be kept as a stunt.")})
    terms: dict[str, Any] = {
        key: getattr(approval, key) for key in ("modifier", "reaction", "guard", "harmless")
    }
    terms |= {"aim": "" if approval.harmless else approval.aim or "", "damage": 0, "ignore_armour": False}
    on_hit = []
    for effect in approval.effects:
        on_foe = effect.on == proposal.action.target
        if effect.effect == "extra_damage":
            terms["damage"] += effect.amount
        elif effect.effect == "ignore_armour":
            terms["ignore_armour"] = True
        elif on_foe and effect.effect in ("knock_down", "disarm", "lose_action"):
            on_hit.append(effect.effect)
        else:
            message = _(
                "A stunt can only add damage, ignore armour, or make the foe fall, drop a weapon or lose an "
                "action. Take out the other effects, or do not keep it."
            )
            raise ValidationError({"keep": message})
    return terms | {"on_hit": list(dict.fromkeys(on_hit))}
