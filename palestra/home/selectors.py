"""Everything that waits for one user. Home, the desk and the header's count all read it here."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet, Value

from campaigns.accounts.models import User
from campaigns.members.selectors import join_requests, refereed_by
from campaigns.notices.selectors import stopped_webhooks, unread
from campaigns.scenes.selectors.lists import scenes_waiting_for
from campaigns.sql.counting import ROW_COUNT
from combat.deadlines.selectors import overdue_players
from combat.encounters.selectors import summonses_for
from combat.fights.selectors.lists import unanswered_questions, waiting_for_player, waiting_for_referee
from combat.refereeing.selectors import waiting_after_pause
from palestra.home.counting import rows_for
from palestra.home.next_steps import styles_sent_back, warriors_sent_back
from palestra.reports.selectors import reports_for_referee
from warriors.checks.selectors import checks_waiting_for
from warriors.downtime.selectors import study_requests_for
from warriors.sheets.selectors.rosters import awaiting_approval
from warriors.styles.selectors import styles_awaiting_approval


def paperwork(user: User) -> dict[str, QuerySet]:
    """What waits on the user's desk besides fights, under the name that the desk gives it."""
    campaigns = refereed_by(user)
    return {
        "questions": unanswered_questions(user),
        "warriors": awaiting_approval(campaigns),
        "styles": styles_awaiting_approval(campaigns),
        "join_requests": join_requests(campaigns),
        "reports": reports_for_referee(user),
        "webhooks": stopped_webhooks(campaigns),
    }


@dataclass(frozen=True)
class Header:
    waiting: int = 0
    unread: int = 0
    # The campaigns that he referees.
    desks: int = 0

    @classmethod
    def of(cls, lengths: Counter[str]) -> "Header":
        unread_notices, desks = lengths["unread"], lengths["desks"]
        return cls(lengths.total() - unread_notices - desks, unread_notices, desks)


def tallies(user: User) -> QuerySet:
    """A row for each queue, with its name and its length. Several may share a name. See `rows_for`."""
    queues = [
        ("turns", waiting_for_player(user)),
        ("rulings", waiting_for_referee(user)),
        ("resumed", waiting_after_pause(user)),
        ("summonses", summonses_for(user)),
        ("studies", study_requests_for(user)),
        ("scenes", scenes_waiting_for(user)),
        ("sent_back", warriors_sent_back(user)),
        ("sent_back", styles_sent_back(user)),
        ("checks", checks_waiting_for(user)),
        *(("at_desk", queue) for queue in (overdue_players(user), *paperwork(user).values())),
        # These two wait for nothing.
        ("unread", unread(user)),
        ("desks", refereed_by(user)),
    ]
    first, *rest = (rows.order_by().values_list(Value(name), ROW_COUNT) for name, rows in queues)
    return first.union(*rest, all=True)


def queue_lengths(user: User) -> Counter[str]:
    """The length of each of the user's queues, by its name in `tallies`, in one query."""
    lengths: Counter[str] = Counter()
    for name, count in rows_for(user, tallies):
        lengths[name] += count
    return lengths


def header(user: User) -> Header:
    return Header.of(queue_lengths(user))


def waiting_count(user: User) -> int:
    return header(user).waiting
