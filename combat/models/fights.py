"""Models for a fight, its fighters, posts and events.

The events are the source of truth. What the fight's row says about the play is a copy, for lists to query.
"""

from datetime import date

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign, ThreadPost
from campaigns.web.addresses import address_of
from combat.engine.events import Event as EngineEvent
from combat.engine.state import DEFAULT_ROUNDS, Terms
from combat.models.deadlines import Timed
from combat.models.stunts import Place
from combat.policies.standing_orders import Order, QueuedAction, fights_sensibly, of_house
from warriors.models import MAX_NAME, Armour, Warrior, Weapon
from warriors.models.causes import post_address

MAX_TOKEN = 32
MAX_PHRASE = 100
MAX_TITLE = 80
USER = settings.AUTH_USER_MODEL


def today() -> date:
    """Today's date in the site's time zone, so that a pause ends for every reader at once."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def _partial_index(name: str, column: str, **rows: bool) -> models.Index:
    return models.Index(fields=[column], condition=models.Q(**rows), name=f"combat_{name}")


class Fight(Timed):
    """A fight, from its challenge to its closing."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", pgettext_lazy("fight", "Challenge")
        AGREED = "agreed", pgettext_lazy("fight", "Awaiting approval")
        LIVE = "live", pgettext_lazy("fight", "Under way")
        OVER = "over", pgettext_lazy("fight", "Awaiting closure")
        CLOSED = "closed", pgettext_lazy("fight", "Closed")
        ANNULLED = "annulled", pgettext_lazy("fight", "Annulled")
        CANCELLED = "cancelled", pgettext_lazy("fight", "Called off")

    UNBEGUN = (Status.PROPOSED, Status.AGREED)
    UNDER_WAY = (Status.LIVE, Status.OVER)
    FINISHED = (Status.CLOSED, Status.ANNULLED)
    OPEN = (*UNBEGUN, *UNDER_WAY)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights", db_index=False)
    proposer = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.PROPOSED)
    # How many fighters it takes. While it has fewer, it is an open challenge.
    places = models.PositiveSmallIntegerField(default=2)
    # How many of those are each team's. With none, red and blue have half each.
    team_places = models.JSONField(default=dict)
    round_limit = models.PositiveSmallIntegerField(default=DEFAULT_ROUNDS)
    first_blood = models.BooleanField(default=False)
    friendly = models.BooleanField(default=False)
    pin_yields = models.BooleanField(default=True)
    stunts = models.BooleanField(default=True)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    place = models.ForeignKey(Place, models.RESTRICT, null=True, blank=True, related_name="+", db_index=False)
    # Warriors whose players allow ambushes were not asked.
    ambush = models.BooleanField(default=False, db_default=False)
    # It has a `SceneFight`. Pages of other fights then need no query to find that out.
    from_scene = models.BooleanField(default=False, db_default=False)
    # An open duel that goes back to its challenger, who accepts or turns away whoever takes it up.
    confirms_rival = models.BooleanField(default=False, db_default=False)
    # For a bout on the arena's ladder, its rung. Its opponents are never engaged, and never change.
    rung = models.PositiveSmallIntegerField(default=0, db_default=0)

    # Secret until the fight is closed.
    seed = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    # For each move from another site: the `commitment` that it had there, and the `dice` rolled by then.
    earlier_commitments = models.JSONField(default=list, blank=True)
    # The next die's number. It is kept out of the state so that it never goes back.
    dice_rolled = models.PositiveIntegerField(default=0)

    # Moves with anything that an open page should pick up.
    revision = models.PositiveIntegerField(default=0)
    thread_length = models.PositiveIntegerField(default=0)
    # Until it has one, its pages do not look for them.
    has_whispers = models.BooleanField(default=False, db_default=False)
    snapshot = models.TextField(blank=True)
    snapshot_version = models.CharField(max_length=64, blank=True)

    round = models.PositiveSmallIntegerField(default=0)
    winner = models.CharField(max_length=20, blank=True)
    waits_for = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="+")
    waits_for_referee = models.BooleanField(default=False)
    # Standing orders are about to take the open turn, in the worker, so nobody is waited for.
    unattended = models.BooleanField(default=False)
    # The open decision's kind, or a ruling's.
    question = models.CharField(max_length=20, blank=True)
    waiting_since = models.DateTimeField(default=timezone.now)
    # The posts that suspend the fight, if any do.
    pause = models.ForeignKey(
        "Post", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    dispute = models.ForeignKey(
        "Post", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    paused_until = models.DateField(null=True, blank=True)
    # Whom it will wait for when the pause ends. With nobody, the referee.
    paused_for = models.ForeignKey(
        USER, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)
    closed = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "status", "-updated"]),
            # Partial, so that looking for what waits never reads the fights that are over.
            _partial_index("overdue", "campaign", overdue=True),
            _partial_index("unattended", "campaign", unattended=True),
            _partial_index("paused_until", "campaign", paused_until__isnull=False),
            _partial_index("paused_for", "paused_for", paused_for__isnull=False),
            _partial_index("pause", "pause", pause__isnull=False),
            _partial_index("dispute", "dispute", dispute__isnull=False),
        ]

    def __str__(self) -> str:
        return f"Fight {self.pk}"

    def get_absolute_url(self) -> str:
        return address_of("fight", self.pk)

    @property
    def terms(self) -> Terms:
        return Terms(self.round_limit, self.first_blood, self.friendly, self.pin_yields, self.stunts)

    @property
    def is_solo(self) -> bool:
        """One player against the house, which answers at once. Nobody needs a notice of it."""
        return bool(self.rung) or self.campaign.practice

    @property
    def dice_rolled_elsewhere(self) -> int:
        """How many of its first dice came from the seeds of other sites."""
        return int(self.earlier_commitments[-1]["dice"]) if self.earlier_commitments else 0

    @property
    def is_paused(self) -> bool:
        return bool(self.paused_until and today() < self.paused_until)

    @property
    def is_suspended(self) -> bool:
        """Paused or disputed, so that nobody may answer."""
        return self.is_paused or bool(self.dispute_id)


class Combatant(models.Model):
    """A warrior's place in one fight. `number` is his id in its events."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    number = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=20)
    warrior = models.ForeignKey(Warrior, models.RESTRICT, related_name="combats")
    name = models.CharField(max_length=MAX_NAME)
    # With none, the house plays him.
    player = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="combats")
    main = models.ForeignKey(Weapon, models.RESTRICT, null=True, blank=True, related_name="+")
    off = models.ForeignKey(Weapon, models.RESTRICT, null=True, blank=True, related_name="+")
    armour = models.ForeignKey(Armour, models.RESTRICT, null=True, blank=True, related_name="+")
    style = models.CharField(max_length=40, blank=True)
    phrase = models.CharField(max_length=MAX_PHRASE, blank=True)
    # The campaign's own warrior. A referee who plays him by hand is no interested party.
    house = models.BooleanField(default=False)
    beast = models.BooleanField(default=False)
    # How the house plays him: a key of `policies.manners.MANNERS`.
    manner = models.CharField(max_length=12, default="plain")
    surprised = models.BooleanField(default=False)
    # The place's modifiers do not apply to him.
    exempt = models.BooleanField(default=False)
    # Called as a reinforcement, but the call was undone or the fight ended first. A copy of the state.
    absent = models.BooleanField(default=False, db_default=False)
    accepted = models.BooleanField(default=False)
    engaged = models.BooleanField(default=False)
    # Private to his player: by kind of decision, the answer to give without asking.
    preferences = models.JSONField(default=dict)
    # Private too: the standing orders, and the queued action with its text.
    orders = models.JSONField(default=list)
    queued = models.JSONField(null=True, blank=True)
    queued_text = models.TextField(blank=True)
    # Whom each secret part of that text named when it was queued.
    queued_readers = models.JSONField(null=True, blank=True)
    # How many deadlines running his player has let pass.
    misses = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        indexes = [_partial_index("unanswered", "player", accepted=False)]
        constraints = [
            models.UniqueConstraint(fields=["fight", "number"], name="one_fighter_a_number"),
            models.UniqueConstraint(fields=["fight", "warrior"], name="one_place_a_warrior"),
            models.UniqueConstraint(
                fields=["warrior"], condition=models.Q(engaged=True), name="one_open_fight"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def standing_orders(self) -> tuple[Order, ...]:
        return msgspec.convert(self.orders, tuple[Order, ...]) if self.player_id else of_house(self.manner)

    @property
    def fights_sensibly(self) -> bool:
        return fights_sensibly(self.standing_orders)

    @property
    def queued_action(self) -> QueuedAction | None:
        return msgspec.convert(self.queued, QueuedAction) if self.queued and self.player_id else None


class Post(ThreadPost):
    """A post in a fight. Those of the main thread are numbered from 1, and side posts have no number.

    A whisper is a story post or a side post that is all secret. It has no number, so it leaves no gap.
    """

    class Kind(models.TextChoices):
        PLAY = "play"
        STORY = "story"
        SIDE = "side"
        NOTICE = "notice"

    class Act(models.TextChoices):
        """What a post does that its events, if it has any, do not say."""

        UNDO = "undo"
        AMEND = "amend"
        STAND_IN = "stand_in"
        PAUSE = "pause"
        RESUME = "resume"
        DISPUTE = "dispute"
        DISMISS = "dismiss"
        ORDERS = "orders"
        CLOCK = "clock"
        TIMEOUT = "timeout"
        LAPSED = "lapsed"
        NO_SHOW = "no_show"
        UNHEARD = "unheard"
        PACE = "pace"
        MOVED = "moved"

    BY_THE_CLOCK = (Act.CLOCK, Act.TIMEOUT, Act.LAPSED, Act.NO_SHOW, Act.UNHEARD)

    class Voice(models.TextChoices):
        PLAYER = "player"
        REFEREE = "referee"
        INTERESTED = "interested"
        HOUSE = "house"

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=8, choices=Kind)
    number = models.PositiveIntegerField(null=True, blank=True)
    voice = models.CharField(max_length=12, choices=Voice)
    combatant = models.ForeignKey(Combatant, models.CASCADE, null=True, blank=True, related_name="+")
    # A private question or its answer is seen by this user and the fight's referees.
    private_to = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="+")
    last_event = models.PositiveIntegerField(default=0)
    # It has `rolls`. Pages ask for them only then.
    has_dice = models.BooleanField(default=False, db_default=False)
    # By the number of the event that dealt each injury, the name that the referee gave it.
    injury_names = models.JSONField(default=dict)
    # [fighter, obstacle] for each standing preference that was not possible. Only its player is shown it.
    fallbacks = models.JSONField(default=list)
    act = models.CharField(max_length=8, choices=Act, blank=True)
    # The number of the post that it disputes, upholds or goes back to. For a new pace, its hours.
    # For a missed choice, how many more misses would forfeit the fight.
    # For a whisper in the story, the number of the post that it follows.
    about = models.PositiveIntegerField(default=0)
    back_to_event = models.PositiveIntegerField(default=0)
    until = models.DateField(null=True, blank=True)
    # A copy of what the events say. A post voided only in part stands up to event `stands_to`.
    voided_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    stands_to = models.PositiveIntegerField(default=0)
    # Its text is the reason that a referee gave for something that has no `act`, such as an annulment.
    is_reason = models.BooleanField(default=False)
    # A dispute of it was dismissed.
    dismissed = models.BooleanField(default=False)
    # Drawn with the form, so that sending it twice makes one post.
    token = models.CharField(max_length=MAX_TOKEN, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="one_post_a_number")]
        indexes = [_partial_index("private", "fight", private=True)]

    def __str__(self) -> str:
        return f"Post {self.pk}"

    def get_absolute_url(self) -> str:
        if self.number:
            return post_address(self.fight_id, self.number)
        query = {"side": "all"} if self.kind == self.Kind.SIDE else {"post": str(self.about or 1)}
        return reverse("fight", args=[self.fight_id], query=query, fragment=self.anchor)

    @property
    def anchor(self) -> str:
        if self.number:
            return f"post-{self.number}"
        return f"{'side' if self.kind == self.Kind.SIDE else 'whisper'}-{self.pk}"

    @property
    def is_whisper(self) -> bool:
        return self.private and not self.private_to_id

    @property
    def is_on_record(self) -> bool:
        """Whether its text is the reason given for an action, and so cannot be edited."""
        return self.is_reason or self.act not in ("", self.Act.ORDERS)

    @property
    def is_void(self) -> bool:
        """Whether the whole post has been undone."""
        return bool(self.voided_by_id) and not self.stands_to

    def standing_part(self, events: list[EngineEvent]) -> list[EngineEvent]:
        """The post's own events, up to the ruling at which an amendment cut it short."""
        return events[: len(events) - (self.last_event - self.stands_to if self.stands_to else 0)]


class Event(models.Model):
    """One engine event, stored as JSON in `data`. Rows are only ever appended."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="events")
    post = models.ForeignKey(Post, models.CASCADE, related_name="events")
    sequence = models.PositiveIntegerField()
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "sequence"], name="one_event_a_number")]

    def __str__(self) -> str:
        return f"Event {self.sequence} of fight {self.fight_id}"


class Bookmark(models.Model):
    """The last post of a fight that a user has read."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="+")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    read = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "user"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"{self.user} has read to post {self.read}"
