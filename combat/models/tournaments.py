"""Models for tournaments. Only seeds and results are stored: the pairings are computed from them."""

from django.db import models
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from combat.engine.state import DEFAULT_ROUNDS, MAX_ROUNDS, Terms
from combat.models.fights import Fight
from warriors.models import Warrior

MAX_TITLE = 80
MAX_REASON = 200


class Tournament(models.Model):
    class Format(models.TextChoices):
        KNOCKOUT = "knockout", pgettext_lazy("tournament", "Knockout")
        ROUND_ROBIN = "round_robin", pgettext_lazy("tournament", "Round robin")

    class Seeding(models.TextChoices):
        LOT = "lot", pgettext_lazy("tournament", "Seeded by lot")
        RATING = "rating", pgettext_lazy("tournament", "Seeded by rating")
        HAND = "hand", pgettext_lazy("tournament", "Seeded by the referee")

    class Status(models.TextChoices):
        SIGN_UP = "sign_up", pgettext_lazy("tournament", "Taking names")
        RUNNING = "running", pgettext_lazy("tournament", "Under way")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    OPEN = (Status.SIGN_UP, Status.RUNNING)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=MAX_TITLE)
    description = models.TextField(blank=True)
    format = models.CharField(max_length=12, choices=Format)
    seeding = models.CharField(max_length=12, choices=Seeding)
    status = models.CharField(max_length=12, choices=Status, default=Status.SIGN_UP)
    round_limit = models.PositiveSmallIntegerField(default=DEFAULT_ROUNDS)
    first_blood = models.BooleanField(default=False)
    friendly = models.BooleanField(default=False)
    pin_yields = models.BooleanField(default=True)
    stunts = models.BooleanField(default=True, db_default=True)
    champion = models.ForeignKey(
        Warrior, models.RESTRICT, null=True, blank=True, related_name="tournaments_won"
    )
    # Why it was cancelled.
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True)
    # Some of its fights are ready to be made, and are left to the worker.
    unattended = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def terms(self) -> Terms:
        """The first release could store more rounds than a fight may last."""
        rounds = min(self.round_limit, MAX_ROUNDS)
        return Terms(rounds, self.first_blood, self.friendly, self.pin_yields, self.stunts)

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def places(self) -> int:
        """The most entrants allowed. A round robin of 16 is 120 fights already."""
        return 64 if self.is_knockout else 16


class Contender(models.Model):
    """A warrior's place in a tournament. He has no seed until it starts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="contenders")
    warrior = models.ForeignKey(Warrior, models.RESTRICT, related_name="contentions")
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["seed", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "warrior"], name="one_entry_a_warrior"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_contender_a_seed"),
        ]

    def __str__(self) -> str:
        return str(self.warrior)

    @property
    def gone(self) -> bool:
        """Whether the warrior has withdrawn, retired or died."""
        return self.withdrawn or self.warrior.status != Warrior.Status.ACTIVE


class Match(models.Model):
    """One match of a tournament. It is open until it has an outcome."""

    class Outcome(models.TextChoices):
        WON = "won", pgettext_lazy("match", "Fought")
        DRAWN = "drawn", pgettext_lazy("match", "Drawn")
        BYE = "bye", pgettext_lazy("match", "Bye")
        WALKOVER = "walkover", pgettext_lazy("match", "Walkover")
        VOID = "void", pgettext_lazy("match", "Nobody came")
        CONCEDED = "conceded", pgettext_lazy("match", "Conceded")
        AWARDED = "awarded", pgettext_lazy("match", "Awarded")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    fight = models.OneToOneField(Fight, models.SET_NULL, null=True, blank=True, related_name="match")
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    # The winner's seed.
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # Why it was awarded.
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    called_off = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["round", "place"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "place"], name="one_match_a_slot")
        ]

    def __str__(self) -> str:
        return f"Match {self.slot} of tournament {self.tournament_id}"

    @property
    def slot(self) -> tuple[int, int]:
        return self.round, self.place

    @property
    def knockout_matches_in_round(self) -> int:
        """How many matches its round has, which gives the round its name. 0 in a round robin."""
        if not self.tournament.is_knockout:
            return 0
        return self.tournament.matches.filter(round=self.round).count()

    @property
    def was_not_confirmed(self) -> bool:
        """Whether the clock awarded it. A referee always gives a reason."""
        return self.outcome == self.Outcome.AWARDED and not self.reason

    @property
    def begun(self) -> bool:
        return bool(self.fight and self.fight.status not in (*Fight.UNBEGUN, Fight.Status.CANCELLED))
