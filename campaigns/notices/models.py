"""Models for notices, subscriptions, devices, webhooks and the worker's heartbeats.

A notice or a webhook message is written in the same transaction as its cause, and the worker sends it later.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.time_zones import known_zones
from campaigns.models import Campaign, new_token

MAX_URL = 500
MAX_CHANNEL_NAME = 40
MAX_DEVICE_NAME = 40
MAX_ENDPOINT = 2000
MAX_PUSH_KEY = 100


class Kind(models.TextChoices):
    """Each kind of notice, with its title. The title's blanks are filled from the notice's `data`."""

    TURN = "turn", _("Your turn: %(name)s")
    CHALLENGE = "challenge", _("A challenge awaits your answer: %(name)s")
    TAKEN_UP = "taken_up", _("Your open challenge has a taker, who waits for your answer: %(name)s")
    MATCH = "match", _("Confirm your match: %(name)s")
    SUMMONS = "summons", _("The referee calls %(name)s to a fight under way")
    SENT_BACK = "sent_back", _("The referee asks for changes to %(name)s")
    STYLE_SENT_BACK = "style_sent_back", _("The referee asks for changes to the %(style)s style")
    PUPIL = "pupil", _("%(name)s asks for a master of the %(style)s style")
    REMINDER = "reminder", _("Time is running out: %(name)s")

    RULING = "ruling", _("A ruling waits for you: %(name)s")
    CLOSING = "closing", _("A fight waits for you to close it: %(name)s")
    DISPUTE = "dispute", _("A dispute waits for you: %(name)s")
    APPROVAL = "approval", _("A fight waits for your approval: %(name)s")
    SUBMITTED = "submitted", _("A warrior waits for your approval: %(name)s")
    STYLE_PROPOSED = "style_proposed", _("%(name)s proposes a style: %(style)s")
    QUESTION = "question", _("%(name)s asks you a private question")
    JOIN_REQUEST = "join_request", _("%(name)s asks to join your campaign")
    REPORT = "report", _("A report waits for you: %(name)s")
    OVERDUE = "overdue", _("A deadline has passed: %(name)s")

    MISSED = "missed", _("You missed a deadline: %(name)s")
    ENDED = "ended", _("The fight is over: %(name)s")
    CLOSED = "closed", _("The result is final: %(name)s")
    ANNULLED = "annulled", _("The fight was annulled: %(name)s")
    CALLED_OFF = "called_off", _("The fight was called off: %(name)s")
    AMBUSHED = "ambushed", _("The referee has sent %(name)s into a fight")
    STAYS_OUT = "stays_out", _("%(name)s will not join the fight")
    LOST_PLACE = "lost_place", _("%(name)s no longer has a place in the fight")

    APPROVED = "approved", _("%(name)s is approved, and may fight")
    DIED = "died", _("%(name)s has died")
    RETIRED = "retired", _("A referee has retired %(name)s")
    TAKEN_AWAY = "taken_away", _("%(name)s is no longer your warrior")
    GIVEN = "given", _("%(name)s is now your warrior")
    RESTED = "rested", _("%(name)s has been granted rest")
    INJURED = "injured", _("%(name)s has been injured")
    HEALED = "healed", _("%(name)s has been healed")
    PRIZE = "prize", _("%(name)s wins a prize: %(prize)s")
    PRIZE_LOST = "prize_lost", _("%(name)s loses a prize: %(prize)s")
    TAUGHT = "taught", _("%(name)s has a master of the %(style)s style")
    NOT_TAUGHT = "not_taught", _("%(name)s is refused as a pupil of the %(style)s style")
    STYLE_APPROVED = "style_approved", _("The %(style)s style is approved")

    LISTS_OPEN = "lists_open", _("A tournament is taking names: %(name)s")
    WITHDRAWN = "withdrawn", _("A referee has withdrawn %(name)s from %(tournament)s")
    MATCH_WAITS = "match_waits", _("Your match in %(name)s has to wait")
    MATCH_WON = "match_won", _("%(name)s wins a match in %(tournament)s")
    MATCH_LOST = "match_lost", _("%(name)s loses a match in %(tournament)s")
    BYE = "bye", _("%(name)s has a bye in %(tournament)s")
    CHAMPION = "champion", _("%(name)s is the champion of %(tournament)s")
    NO_CHAMPION = "no_champion", _("%(name)s has ended with no champion")
    SEASON_CLOSED = "season_closed", _("The season is over: %(name)s")

    SCENE_WAITS = "scene_waits", _("A scene waits for you: %(name)s")
    IN_SCENE = "in_scene", _("Your warrior is in a scene: %(name)s")
    SCENE_NEWS = "scene_news", _("New posts in %(name)s")
    CHECK = "check", _("%(name)s has a check to roll: %(check)s")
    CHECKED = "checked", _("The check is rolled: %(check)s")
    SECRET = "secret", _("%(name)s sent you a secret")

    LORE_REVEALED = "lore_revealed", _("The referee has revealed a page: %(name)s")

    HIDDEN = "hidden", _("Something of yours was hidden: %(name)s")
    SITE_REPORT = "site_report", _("A report waits for the operator: %(name)s")
    REPORT_UPHELD = "report_upheld", _("What you reported in %(name)s is hidden")
    REPORT_CLOSED = "report_closed", _("Your report in %(name)s was read and closed")
    APPOINTED = "appointed", _("Whoever runs this site has made %(name)s a referee")
    RESET_LINK = "reset_link", _("Whoever runs this site has made a link to reset your password")
    BACKUP = "backup", _("Whoever runs this site has downloaded a backup of it")

    JOINED = "joined", _("%(name)s has joined your campaign")
    ADMITTED = "admitted", _("You are now in %(name)s")
    MENTION = "mention", _("%(name)s mentioned you")
    ASIDE = "aside", _("%(name)s wrote in the side thread of your fight")
    ANSWER = "answer", _("%(name)s answered you in private")


# These ask for something. They come first in the inbox, and lapse when their reader loses the role.
FOR_PLAYERS = (
    Kind.TURN,
    Kind.CHALLENGE,
    Kind.TAKEN_UP,
    Kind.MATCH,
    Kind.SUMMONS,
    Kind.SENT_BACK,
    Kind.STYLE_SENT_BACK,
    Kind.PUPIL,
    Kind.SCENE_WAITS,
    Kind.CHECK,
    Kind.REMINDER,
)
FOR_REFEREES = (
    Kind.RULING,
    Kind.CLOSING,
    Kind.DISPUTE,
    Kind.APPROVAL,
    Kind.SUBMITTED,
    Kind.STYLE_PROPOSED,
    Kind.QUESTION,
    Kind.JOIN_REQUEST,
    Kind.REPORT,
    Kind.OVERDUE,
)
NEEDING_ACTION = (*FOR_PLAYERS, *FOR_REFEREES)
# These do not wait for a digest.
URGENT = (Kind.REMINDER, Kind.MISSED, Kind.RESET_LINK)
# The `name` of these is a user's, so they are deleted with that account.
NAMING_A_USER = (
    Kind.MENTION,
    Kind.JOINED,
    Kind.JOIN_REQUEST,
    Kind.QUESTION,
    Kind.ASIDE,
    Kind.ANSWER,
    Kind.SECRET,
    Kind.APPOINTED,
)


class Notice(models.Model):
    """One thing that a user is told, in the inbox, the feed and by mail."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    # Empty for one from the site itself.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="+")
    # A `Kind`. They are not its `choices`, so that a new kind needs no migration.
    kind = models.CharField(max_length=16)
    # What it is about, such as "fight:12", and which moment of that, such as one decision.
    topic = models.CharField(max_length=40)
    moment = models.CharField(max_length=80, blank=True)
    path = models.CharField(max_length=200)
    # What `wording` needs. A value is the same for every reader, or is a dictionary by language.
    data = models.JSONField(default=dict)
    # When the time for what it asks runs out.
    due = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    superseded = models.BooleanField(default=False)

    # Empty once no mail is pending. A worker claims the row by moving this later and writing its `lease`.
    mail_due = models.DateTimeField(null=True, blank=True)
    lease = models.CharField(max_length=32, blank=True)
    failures = models.PositiveIntegerField(default=0)
    # When the worker is to queue its pushes and its mention on Discord. Empty once it has.
    alert_due = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["topic", "user", "kind", "moment"],
                condition=models.Q(superseded=False),
                name="one_standing_notice",
            )
        ]
        indexes = [
            models.Index(fields=["mail_due"]),
            models.Index(fields=["user"], condition=models.Q(read=False, superseded=False), name="unread"),
            models.Index(fields=["topic"]),
            models.Index(fields=["alert_due"], condition=models.Q(alert_due__isnull=False), name="alert_due"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user}"


class Subscription(models.Model):
    """One user's mail preference and secret tokens. It is created when first needed."""

    class Mail(models.TextChoices):
        AT_ONCE = "at_once", _("At once")
        DIGEST = "digest", _("In one daily digest, at 8 in the morning")
        OFF = "off", _("Send me no mail")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscription")
    mail = models.CharField(max_length=8, choices=Mail, default=Mail.AT_ONCE)
    feed_token = models.CharField(max_length=32, unique=True, default=new_token)
    unsubscribe_token = models.CharField(max_length=32, unique=True, default=new_token)
    # Whom to mention in a campaign's channel when it is his turn.
    discord_id = models.CharField(max_length=20, blank=True, db_default="", default="")

    def __str__(self) -> str:
        return f"Subscription of {self.user}"

    @property
    def feed_url(self) -> str:
        return settings.ORIGIN + reverse("feed", args=[self.feed_token])

    @property
    def unsubscribe_url(self) -> str:
        return settings.ORIGIN + reverse("unsubscribe", args=[self.unsubscribe_token])


class Device(models.Model):
    """A browser to which a user's notices are pushed."""

    class Fault(models.TextChoices):
        SILENT = "silent", _("Its push service could not be reached, or did not answer in time.")
        BROKEN = "broken", _("Its push service answered with an error.")
        BUSY = "busy", _("Its push service has asked us to wait.")
        REFUSED = "refused", _("Its push service refused the last notice. Turn it off and on again.")
        FORBIDDEN = "forbidden", _("This site no longer sends to its push service.")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=MAX_DEVICE_NAME)
    created = models.DateTimeField(default=timezone.now)
    # The browser's subscription, which is never shown or logged.
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=MAX_PUSH_KEY)
    auth = models.CharField(max_length=MAX_PUSH_KEY)
    # What the browser's cookie holds.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # The hash that a session keeps too: a new password, or a new secret key, ends both.
    password_mark = models.CharField(max_length=128)

    # The groups of notices that it does not get.
    muted = models.JSONField(default=list, blank=True)
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    # The browser's, for a user who has chosen none.
    language = models.CharField(max_length=8)
    time_zone = models.CharField(max_length=64)

    # When it may next be called. Retries and a worker's claim move this later.
    free_at = models.DateTimeField(default=timezone.now)
    lease = models.CharField(max_length=32, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=12, choices=Fault, blank=True)
    delivered = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        known = (name for name in (self.user.time_zone, self.time_zone) if name in known_zones())
        return ZoneInfo(next(known, settings.TIME_ZONE))

    def quiet_ends(self, moment: datetime) -> datetime | None:
        """Return when the quiet hours end, if that moment is in them."""
        start, end, local = self.quiet_from, self.quiet_until, moment.astimezone(self.zone)
        if start is None or end is None:
            return None
        now = local.time()
        if not (start <= now < end if start < end else now >= start or now < end):
            return None
        day = local.date() + timedelta(days=now >= end)
        # `fold` tells apart the two passes of the hour that is repeated when clocks go back.
        return datetime.combine(day, end.replace(fold=local.fold), self.zone).astimezone(UTC)


class Push(models.Model):
    """What a device is to show under one tag. A newer notice with that tag takes over the row."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    tag = models.CharField(max_length=40)
    # A test has none.
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, blank=True, related_name="+")
    # Empty while there is nothing to send.
    due = models.DateTimeField(null=True, blank=True, db_index=True)
    # The notice has been sent, and the row is kept so as to say when it is outdated.
    shown = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "tag"], name="one_push_a_tag")]

    def __str__(self) -> str:
        return f"Push {self.pk}"


class Webhook(models.Model):
    """A Discord channel to which a campaign's fights are posted."""

    class Fault(models.TextChoices):
        SILENT = "silent", _("The server could not be reached, or did not answer in time.")
        BROKEN = "broken", _("The server answered with an error.")
        REFUSED = (
            "refused",
            _("The server refused a message. If the webhook has stopped, that one is skipped."),
        )
        BUSY = "busy", _("The server keeps asking us to slow down.")
        GONE = "gone", _("The server does not know this webhook. It may have been deleted.")
        MOVED = "moved", _("The server pointed to another address, which is never followed.")
        FORBIDDEN = "forbidden", _("This site no longer allows that server.")
        NO_THREAD = (
            "no_thread",
            _("No thread could be opened in this forum channel. Stop requiring tags there, and try again."),
        )

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    name = models.CharField(max_length=MAX_CHANNEL_NAME)
    # Whoever has it can post in the channel, so it is never shown or logged.
    url = models.CharField(max_length=MAX_URL)
    language = models.CharField(max_length=8)
    every_post = models.BooleanField(default=True)
    # In a forum channel, the id of the thread that the site opened.
    thread = models.CharField(max_length=20, blank=True, db_default="", default="")

    # When it may next be called. Rate limits, retries and a worker's claim all move this later.
    free_at = models.DateTimeField(default=timezone.now)
    lease = models.CharField(max_length=32, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=12, choices=Fault, blank=True)
    # Delivery has given up, and the referee's desk says so.
    stopped = models.BooleanField(default=False)
    delivered = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "url"], name="one_webhook_an_address")]

    def __str__(self) -> str:
        return self.name


class Dispatch(models.Model):
    """A message queued for a webhook. It is deleted once delivered."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="dispatches")
    content = models.TextField()
    # Of a message that tells a post: its thread, such as "fight:12", and its number there.
    topic = models.CharField(max_length=40, blank=True)
    post_number = models.PositiveIntegerField(null=True, blank=True)
    # Of a message that calls a player to his turn: its notice, and the one Discord user whom it may ping.
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, blank=True, related_name="+")
    mention = models.CharField(max_length=20, blank=True, db_default="", default="")

    def __str__(self) -> str:
        return f"Dispatch {self.pk}"


class Heartbeat(models.Model):
    """When one of the worker's sweeps last ran to its end, in any worker."""

    sweep = models.CharField(max_length=40, unique=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.sweep
