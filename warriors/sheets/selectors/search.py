"""Searching warriors by name, ignoring accents.

A malformed query finds nothing or everything, and never fails.
"""

from django.db.models import Case, QuerySet, When
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.access.seats import Viewer
from campaigns.models import Campaign
from warriors.models import MAX_NAME, Warrior
from warriors.rules.folding import fold
from warriors.sheets.selectors.rosters import all_warriors

Status = Warrior.Status
# The roster's sections, in their order.
SECTIONS = {
    "active": (_("In the arena"), (Status.ACTIVE,)),
    "unapproved": (_("At the gates"), Warrior.UNAPPROVED),
    "fallen": (_("The fallen"), (Status.DEAD,)),
    "retired": (_("The retired"), (Status.RETIRED,)),
    "discarded": (_("Discarded drafts"), (Status.DISCARDED,)),
}
HEADINGS = {str(status): heading for heading, statuses in SECTIONS.values() for status in statuses}


def search_text(query: QueryDict) -> str:
    return query.get("q", "").replace("\0", "").strip()[:MAX_NAME]


def filter_by_name(warriors: QuerySet[Warrior], words: str) -> QuerySet[Warrior]:
    for word in fold(words).split():
        warriors = warriors.filter(search_name__contains=word)
    return warriors


def search_warriors(viewer: Viewer, campaign: Campaign, show: str, words: str) -> QuerySet[Warrior]:
    """Search a campaign's roster.

    `show` is a section's key, or `mine`. Within a section, the best record comes first.
    """
    warriors = filter_by_name(all_warriors(campaign), words)
    if show in SECTIONS:
        warriors = warriors.filter(status__in=SECTIONS[show][1])
    elif show == "mine":
        warriors = warriors.filter(owner=viewer.pk or 0)
    ranks = [statuses for _heading, statuses in SECTIONS.values()]
    section = Case(*(When(status__in=statuses, then=n) for n, statuses in enumerate(ranks)))
    return warriors.order_by(section, "-wins", "losses", "search_name", "pk")
