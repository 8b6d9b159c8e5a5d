"""Notices about a warrior's own style. Each step supersedes the notices of the one before."""

from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import tell
from campaigns.notices.wording import excerpt
from warriors.models import Style
from warriors.sheets.services.notices import own_style_key


def announce_style(style: Style, actor: User) -> None:
    """Tell the referees of a proposal, or the founder's player of their answer."""
    founder, campaign = style.founder, style.campaign
    assert founder
    users, quote = [founder.owner], excerpt(style.notes)
    if style.status == Style.Status.SUBMITTED:
        kind, path, users, quote = Kind.STYLE_PROPOSED, reverse("desk"), list(referees_of(campaign)), ""
    elif style.status == Style.Status.SENT_BACK:
        kind, path = Kind.STYLE_SENT_BACK, reverse("propose_style", args=[founder.pk])
    else:
        kind, path = Kind.STYLE_APPROVED, reverse("downtime", args=[founder.pk])
    where = campaign, own_style_key(founder), path
    tell(users, kind, *where, actor=actor, name=founder.name, style=lambda: str(style), quote=quote)
