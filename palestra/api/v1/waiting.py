"""Who the caller is, and what waits for him: what the home page lists."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_noop
from ninja import Router
from pydantic import BaseModel

from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.scenes.selectors.lists import scenes_waiting_for
from combat.deadlines.selectors import urgency
from combat.encounters.selectors import summonses_for
from combat.fights.selectors.lists import waiting_for_player, waiting_for_referee, with_list_data
from combat.models import Fight
from combat.refereeing.selectors import waiting_after_pause
from combat.selectors.matchups import name_of
from palestra.api.v1.shapes import about
from palestra.home.next_steps import corrections_for
from palestra.home.selectors import queue_lengths
from warriors.checks.selectors import checks_waiting_for
from warriors.checks.sums import title_of
from warriors.downtime.selectors import study_requests_for

router = Router(tags=["waiting"])

Kind = Literal[
    "decision", "challenge", "approval", "dispute", "summons", "check", "scene", "study", "correction"
]


class Me(BaseModel):
    name: str
    may_play: bool = about("False for a token that can only read.")


class WaitingItem(BaseModel):
    kind: Kind = about("A `dispute`, a `study` and a `correction` are answered on the site, at `url`.")
    title: str
    campaign: int
    url: str = about("Its page on the site.")
    fight: int | None = None
    scene: int | None = None
    check: int | None = None
    warrior: int | None = about("Who is summoned, rolls the check, or asks to study.", None)
    due: datetime | None = None


class Waiting(BaseModel):
    count: int = about("The number in the site's header: the items, and those at the desk.")
    items: list[WaitingItem] = about("Fights first, the nearest deadline at the top. Practice is left out.")
    at_desk: int = about("How many other matters wait on the referee's desk.")


@router.get("/waiting", response=Waiting, summary=gettext_noop("What waits for you"))
def get_waiting(request: HttpRequest) -> Waiting:
    user = acting_user(request)
    items = [*_fights(user), *_others(user)]
    at_desk = queue_lengths(user)["at_desk"]
    return Waiting(count=len(items) + at_desk, items=items, at_desk=at_desk)


@router.get("/me", response=Me, summary=gettext_noop("Whose token this is"))
def get_me(request: HttpRequest) -> Me:
    return Me(name=acting_user(request).username, may_play=request.auth.may_play)  # type: ignore[attr-defined]


def _fights(user: User) -> list[WaitingItem]:
    queues = waiting_for_player(user), waiting_for_referee(user), waiting_after_pause(user)
    return [
        WaitingItem(
            kind=_kind_of(fight),
            title=name_of(fight, fight.combatants.all()),
            campaign=fight.campaign_id,
            url=fight.get_absolute_url(),
            fight=fight.pk,
            due=fight.due,
        )
        for fight in sorted((fight for queue in queues for fight in with_list_data(queue)), key=urgency)
    ]


def _kind_of(fight: Fight) -> Kind:
    if fight.status in Fight.UNBEGUN:
        return "challenge" if fight.status == Fight.Status.PROPOSED else "approval"
    return "dispute" if fight.dispute_id else "decision"


def _others(user: User) -> list[WaitingItem]:
    summonses = [
        WaitingItem(
            kind="summons",
            title=name_of(call.fight, call.fight.combatants.all()),
            campaign=call.fight.campaign_id,
            url=call.get_absolute_url(),
            fight=call.fight_id,
            warrior=call.warrior_id,
        )
        for call in summonses_for(user).prefetch_related("fight__combatants")
    ]
    checks = [
        WaitingItem(
            kind="check",
            title=title_of(attempt),
            campaign=attempt.post.campaign_id,
            url=attempt.post.get_absolute_url(),
            scene=attempt.post.scene_id,
            check=attempt.pk,
            warrior=attempt.warrior_id,
        )
        for attempt in checks_waiting_for(user)
    ]
    scenes = [
        WaitingItem(
            kind="scene", title=str(one), campaign=one.campaign_id, url=one.get_absolute_url(), scene=one.pk
        )
        for one in scenes_waiting_for(user)
    ]
    studies = [
        WaitingItem(
            kind="study",
            title=f"{study.warrior} · {study.style}",
            campaign=study.warrior.campaign_id,
            url=reverse("home"),
            warrior=study.warrior_id,
        )
        for study in study_requests_for(user)
    ]
    corrections = [
        WaitingItem(kind="correction", title=step.text, campaign=step.campaign.pk, url=step.address)
        for step in corrections_for(user)
    ]
    return [*summonses, *checks, *scenes, *studies, *corrections]
