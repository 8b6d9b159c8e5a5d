"""A clock that moves only when told, and short ways to play against it."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from campaigns.notices.heartbeat import record_heartbeat
from campaigns.notices.models import Notice
from combat.deadlines.services import outages, settings
from combat.engine.decisions import Answer, Option, Proposal
from combat.fights.services import playing
from palestra.hosting import worker

# Madrid's clocks go forward 37 hours later.
START = datetime(2027, 3, 26, 12, tzinfo=UTC)
MOVING_FIGHTS = [sweep for sweep in worker.SWEEPS if sweep.name in ("pauses", outages.SWEEP, "orders")]


def at(hours):
    return START + timedelta(hours=hours)


class FakeClock:
    def __init__(self, machine):
        self.machine = machine
        machine.move_to(START, tick=False)
        self.sweep()

    def sweep(self):
        assert worker.sweep_once() == []

    def runs_to(self, hours):
        """The worker has been alive all the while."""
        self.runs_until(at(hours))

    def runs_until(self, moment):
        self._move_to(moment)
        self.sweep()

    def moves_fights_until(self, moment):
        """As `runs_until`, for a long loop: it leaves out the sweeps that only send or tidy."""
        self._move_to(moment)
        assert [sweep.name for sweep in MOVING_FIGHTS if not worker.run_sweep(sweep)] == []

    def _move_to(self, moment):
        assert moment >= timezone.now()
        self.machine.move_to(moment, tick=False)
        record_heartbeat(outages.SWEEP)

    def is_down_until(self, hours):
        self.machine.move_to(at(hours), tick=False)
        self.sweep()


def configure(duel, **wanted):
    settings.set_deadlines(user=duel.referee, campaign=duel.campaign, wanted=wanted)


def answer(duel, user, do=None):
    asked = duel.state.decision
    proposal = Proposal(asked.default, aim="head") if do == "propose" else None
    reply = Answer(asked.id, Option(do) if do else asked.default, proposal=proposal)
    return playing.answer(user=user, fight=duel.fight, reply=reply)


def post_acts(duel):
    return list(duel.fight.posts.exclude(act="").order_by("number").values_list("act", flat=True))


def notice_kinds(user):
    return sorted(Notice.objects.filter(user=user, superseded=False).values_list("kind", flat=True))
