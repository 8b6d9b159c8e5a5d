"""Everything that waits for one user. Home, the desk and the header's count all read it here."""

from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.notices.selectors import stopped_webhooks
from campaigns.selectors import join_requests, refereed_by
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


def count_of(*queues: QuerySet) -> int:
    """In one query."""
    first, *rest = (queue.order_by().values_list("pk") for queue in queues)
    return first.union(*rest, all=True).count()


def waiting_count(user: User) -> int:
    fights = waiting_for_player(user), waiting_for_referee(user), waiting_after_pause(user)
    return count_of(*fights, study_requests_for(user), *paperwork(user).values())
