"""Queries for lists of fights, and for the fights that wait for a user."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Campaign, Member, Role
from combat.models import Combatant, Fight, Post
from combat.models.fights import today


def with_list_data(fights: QuerySet[Fight]) -> QuerySet[Fight]:
    """Load all that a row in a list of fights shows, and nothing else."""
    rows = fights.select_related("campaign", "waits_for").prefetch_related("combatants")
    return rows.defer("snapshot", "seed")


def fights_in(campaign: Campaign, *statuses: str) -> QuerySet[Fight]:
    return with_list_data(campaign.fights.filter(status__in=statuses)).order_by("-updated")


def open_fights_of(user: User) -> QuerySet[Fight]:
    """The user's open fights, less any that goes on in a campaign that he has left."""
    own_fights = Combatant.objects.filter(player=user, fight__campaign__members__user=user).values("fight")
    return with_list_data(Fight.objects.filter(pk__in=own_fights, status__in=Fight.OPEN)).order_by("-updated")


def waiting_for_player(user: User) -> QuerySet[Fight]:
    """The fights with a choice or a challenge for this player to answer. Practice is left out."""
    unanswered = Combatant.objects.filter(player=user, accepted=False).values("fight")
    challenged = Q(pk__in=unanswered, status=Fight.Status.PROPOSED)
    return Fight.objects.filter(Q(waits_for=user) | challenged, campaign__practice=False)


def _refereed_fights(user: User) -> QuerySet[Fight]:
    """The fights that the user referees: `Part.referees` as a query."""
    plays = Exists(Combatant.objects.filter(fight=OuterRef("pk"), player=user, house=False))
    fighting = Combatant.objects.filter(fight=OuterRef(OuterRef("pk")), player=OuterRef("user"), house=False)
    neutral = Member.objects.filter(~Exists(fighting), campaign=OuterRef("campaign"), role=Role.REFEREE)
    return Fight.objects.filter(campaign__in=refereed_by(user)).exclude(plays & Exists(neutral))


def waiting_for_referee(user: User) -> QuerySet[Fight]:
    """The fights with a ruling, dispute, approval, closing or house challenge for this referee."""
    for_house = Combatant.objects.filter(fight=OuterRef("pk"), house=True, player=None, accepted=False)
    challenged = Q(status=Fight.Status.PROPOSED) & Exists(for_house)
    return _refereed_fights(user).filter(Q(waits_for_referee=True) | challenged, status__in=Fight.OPEN)


def unanswered_questions(user: User) -> QuerySet[Post]:
    """Private questions in the open fights that the user referees, with no reply from a referee yet."""
    referee_voices = (Post.Voice.REFEREE, Post.Voice.INTERESTED)
    since = Post.objects.filter(
        fight=OuterRef("fight"), kind=Post.Kind.SIDE, voice__in=referee_voices, pk__gt=OuterRef("pk")
    )
    answered = since.filter(Q(private=False) | Q(private_to=OuterRef("private_to")))
    fights = _refereed_fights(user).filter(status__in=Fight.OPEN)
    asked = Post.objects.filter(~Exists(answered), fight__in=fights, private=True, voice=Post.Voice.PLAYER)
    return asked.exclude(private_to=None).select_related("author").order_by("pk")


def lapsed_pauses() -> QuerySet[Fight]:
    """The fights whose pause has ended, but whose rows do not yet say whom they wait for."""
    return Fight.objects.filter(paused_until__lte=today())
