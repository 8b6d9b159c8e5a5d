"""What a user can do next in his campaigns, and a new referee's checklist."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Campaign, Member, Role, Scene
from combat.models import Combatant, Fight
from palestra.directory.selectors import open_challenges
from warriors.models import Change, Style, Warrior

_NEVER_APPROVED = (*Warrior.UNAPPROVED, Warrior.Status.DISCARDED)


@dataclass(frozen=True)
class Step:
    """Something for the user to do next.

    With no `button`, he is waiting for it. With no `address`, he may not see the campaign, and can only
    withdraw his request to join it.
    """

    text: str
    address: str
    campaign: Campaign
    button: str = ""
    done: bool = False


def warriors_sent_back(user: User) -> QuerySet[Warrior]:
    sent_back = Change.objects.filter(warrior=OuterRef("pk"), kind=Change.Kind.SENT_BACK)
    return Warrior.objects.filter(
        Exists(sent_back), owner=user, status=Warrior.Status.DRAFT, campaign__archived=False
    )


def styles_sent_back(user: User) -> QuerySet[Style]:
    founders = Warrior.objects.filter(owner=user, status=Warrior.Status.ACTIVE, campaign__archived=False)
    return Style.objects.filter(founder__in=founders, status=Style.Status.SENT_BACK)


def corrections_for(user: User) -> list[Step]:
    """What a referee has sent back."""
    warriors = [
        Step(
            _("The referee asks for changes to %(name)s") % {"name": one},
            reverse("outfit", args=[one.pk]),
            one.campaign,
        )
        for one in warriors_sent_back(user).select_related("campaign")
    ]
    styles = [
        Step(
            _("The referee asks for changes to the %(style)s style") % {"style": one},
            reverse("propose_style", args=[one.founder_id]),
            one.campaign,
        )
        for one in styles_sent_back(user).select_related("campaign")
    ]
    return warriors + styles


def next_steps(user: User, campaigns: list[Any], warriors: list[Warrior]) -> list[Step]:
    """A step for each of `campaigns` that has one, and each request to join. Those to take come first.

    Each campaign has the user's `role`, and `warriors` are his living ones.
    """
    playing = [one for one in campaigns if one.role != Role.SPECTATOR and not one.archived]
    warriors = [one for one in warriors if not one.campaign.arena]
    proposed = Combatant.objects.filter(warrior__in=warriors, fight__status__in=Fight.UNBEGUN)
    busy = set(proposed.values_list("warrior", flat=True))
    free = [
        one
        for one in warriors
        if one.status == Warrior.Status.ACTIVE and not one.engaged and one.pk not in busy
    ]
    others = (
        open_challenges()
        .filter(campaign__in={one.campaign_id for one in free})
        .exclude(combatants__player=user)
    )
    challenges = dict(others.order_by("-pk").values_list("campaign", "pk"))
    steps = [
        step
        for campaign in playing
        if (
            step := _step_in(
                campaign, [one for one in warriors if one.campaign_id == campaign.pk], free, challenges
            )
        )
    ]
    steps += [_asked_to_join(request.campaign) for request in user.join_requests.select_related("campaign")]
    return sorted(steps, key=lambda step: not step.button)


def _asked_to_join(campaign: Campaign) -> Step:
    if campaign.public:
        return Step(
            _("You have asked to join. A referee will answer."), campaign.get_absolute_url(), campaign
        )
    return Step(
        _("A campaign that you asked to join is now private. Its referee can still answer."), "", campaign
    )


def _step_in(
    campaign: Any, own: list[Warrior], free: list[Warrior], challenges: dict[int, int]
) -> Step | None:
    def step(text: str, warrior: Warrior | None, route: str, key: int, button: str = "") -> Step:
        return Step(text % {"name": warrior}, reverse(route, args=[key]), campaign, button)

    if not own and campaign.role == Role.PLAYER:
        return step(_("You have no warrior here yet."), None, "new_warrior", campaign.pk, _("Make a warrior"))
    by_status = {one.status: one for one in own}
    if draft := by_status.get(Warrior.Status.DRAFT):
        return step(_("%(name)s is not finished."), draft, "outfit", draft.pk, _("Finish the sheet"))
    ready = next((one for one in own if one in free), None)
    if ready and (fight := challenges.get(campaign.pk)):
        return step(
            _("There is an open challenge for %(name)s."), ready, "fight", fight, _("See the challenge")
        )
    if ready:
        return step(_("%(name)s is free to fight."), ready, "challenge", campaign.pk, _("Challenge someone"))
    if waiting := by_status.get(Warrior.Status.SUBMITTED):
        return step(_("%(name)s now waits for a referee."), waiting, "warrior", waiting.pk)
    return None


def checklists(user: User, campaign: Campaign | None = None) -> list[tuple[Campaign, list[Step]]]:
    """The first steps in each of his new campaigns, or in the one given, unless all are done."""
    here = {"campaign": OuterRef("pk")}
    new = (
        refereed_by(user)
        .filter(shows_checklist=True)
        .annotate(
            has_players=Exists(Member.objects.filter(**here).exclude(user=user).exclude(role=Role.SPECTATOR)),
            has_warriors=Exists(
                Warrior.objects.filter(**here, house=False).exclude(status__in=_NEVER_APPROVED)
            ),
            has_scenes=Exists(Scene.objects.filter(**here, is_talk=False)),
            has_fights=Exists(Fight.objects.filter(**here, round__gt=0)),
        )
    )
    lists = [(one, list(_first_steps(one))) for one in (new.filter(pk=campaign.pk) if campaign else new)]
    return [(one, steps) for one, steps in lists if not all(step.done for step in steps)]


def _first_steps(campaign: Any) -> Iterator[Step]:
    for text, route, done in (
        (
            _("Write a pitch, and say how players get in"),
            "recruiting",
            bool(campaign.pitch) or not campaign.public,
        ),
        (_("Invite your first player"), "members", campaign.has_players),
        (_("Open the first scene"), "new_scene", campaign.has_scenes),
        (_("Have a player's warrior approved"), "roster", campaign.has_warriors),
        (_("See the first fight begin"), "arrange_fight", campaign.has_fights),
    ):
        yield Step(text, reverse(route, args=[campaign.pk]), campaign, done=done)
