"""Everything that waits for one user. Home, the desk and the header's count all read it here."""

from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.notices.selectors import stopped_webhooks
from campaigns.prepared import prepared
from campaigns.selectors import join_requests, refereed_by
from combat.selectors.clocks import overdue_players
from combat.selectors.corrections import waiting_after_pause
from combat.selectors.lists import unanswered_questions, waiting_for_player, waiting_for_referee
from warriors.selectors import awaiting_approval, study_requests_for, styles_awaiting_approval


def paperwork(user: User) -> dict[str, QuerySet]:
    """What waits on his desk besides fights, under the name that the desk gives it."""
    campaigns = refereed_by(user)
    return {
        "questions": unanswered_questions(user),
        "warriors": awaiting_approval(campaigns),
        "styles": styles_awaiting_approval(campaigns),
        "join_requests": join_requests(campaigns),
        "webhooks": stopped_webhooks(campaigns),
    }


def _joined(*queues: QuerySet) -> QuerySet:
    first, *rest = (queue.order_by().values_list("pk") for queue in queues)
    return first.union(*rest, all=True)


def count_of(*queues: QuerySet) -> int:
    """In one query."""
    return _joined(*queues).count()


@prepared
def _waiting(user: User) -> QuerySet:
    fights = waiting_for_player(user), waiting_for_referee(user), waiting_after_pause(user)
    return _joined(*fights, overdue_players(user), study_requests_for(user), *paperwork(user).values())


def waiting_count(user: User) -> int:
    return len(_waiting(user))


@prepared
def _first_refereed(user: User) -> QuerySet:
    return refereed_by(user).values_list("pk")[:1]


def has_desk(user: User) -> bool:
    return bool(_first_refereed(user))
