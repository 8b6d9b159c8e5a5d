"""Reading fights."""

from datetime import datetime
from typing import Literal, cast

from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from msgspec.structs import asdict
from ninja import P, QueryEx, Router
from pydantic import BaseModel

from campaigns.access.seats import managed_seat
from combat import models, narration
from combat.challenges.selectors import terms_fingerprint, warriors_who_may_accept
from combat.fights.selectors.search import search_fights
from combat.selectors.fights import Part, kit_in, visible_fight
from combat.selectors.matchups import name_of
from palestra.api.v1.decisions import Decision, decision_of
from palestra.api.v1.paging import PAGE_SIZE, Limit, Offset, Page, page_at
from palestra.api.v1.shapes import about
from palestra.api.v1.warriors import Loadout, loadout_of
from warriors.sheets.selectors.numbers import SLOTS

router = Router(tags=["fights"])

Status = Literal["proposed", "agreed", "live", "over", "closed", "annulled", "cancelled"]
WithStatus = QueryEx[Literal[Status, "any"], P(description="`any` leaves out only the cancelled.")]
StuntsFor = QueryEx[str, P(description="The key of the attack to list stunts for, in place of the default.")]


class Terms(BaseModel):
    round_limit: int
    first_blood: bool
    friendly: bool
    pin_yields: bool
    stunts: bool


class Fighter(BaseModel):
    """Until the fight begins, `status`, `hp` and `fatigue` are null."""

    number: int
    name: str
    warrior: int
    player: str | None = about("Null if the house plays him.")
    yours: bool
    side: str
    accepted: bool
    loadout: Loadout = about("What he was entered with, as the armoury now has it.")
    status: str | None = about("Such as `standing`, `unconscious`, `yielded` or `dead`.", None)
    hp: int | None = None
    full_hp: int | None = None
    fatigue: int | None = None
    full_fatigue: int | None = None
    prone: bool = False
    wounds: dict[str, int] = about("The damage taken in each place.", {})
    conditions: list[str] = about("In words, as the page shows them.", [])


class ListedFight(BaseModel):
    id: int
    name: str
    url: str
    campaign: int
    status: Status = about("`agreed` waits for a referee's approval, and `over` for his closing.")
    round: int
    winner: str | None = about("A side.")
    due: datetime | None = about("The deadline of whoever is waited for.")


class FightPage(Page):
    items: list[ListedFight]


class Fight(ListedFight):
    revision: int = about("It grows whenever the fight changes.")
    terms: Terms
    places: int = about("With fewer fighters than this, a `proposed` fight is open to others.")
    suspended: bool = about("Paused or disputed, so that nobody may answer.")
    verdict: str
    fighters: list[Fighter]
    waits_for: str | None = about("A player's name.")
    waits_for_referee: bool
    decision: Decision | None = about("Null unless you must answer.")
    may_accept: list[int] = about("Your warriors who could accept this challenge.")
    fingerprint: str = about("Of a challenge's loadouts. Send it as `seen` when you accept.")


@router.get(
    "/campaigns/{int:campaign_id}/fights",
    response=FightPage,
    summary=gettext_noop("List a campaign's fights"),
)
def list_fights(
    request: HttpRequest,
    campaign_id: int,
    status: WithStatus = "any",
    offset: Offset = 0,
    limit: Limit = PAGE_SIZE,
) -> FightPage:
    """The newest first."""
    campaign = managed_seat(request.user, campaign_id).campaign
    found = search_fights(campaign, () if status == "any" else (status,), "").order_by("-pk")
    shown, following = page_at(request, found, offset, limit)
    return FightPage(items=[_listed(one, list(one.combatants.all())) for one in shown], next=following)


@router.get(
    "/fights/{int:fight_id}",
    response=Fight,
    summary=gettext_noop("Read a fight, and the decision that you must make"),
)
def get_fight(request: HttpRequest, fight_id: int, stunts_for: StuntsFor = "") -> Fight:
    part = visible_fight(request.user, fight_id)
    fight, state = part.fight, part.state
    is_challenge = fight.status == models.Fight.Status.PROPOSED and not part.seat.campaign.archived
    players = {one.player_id: one.player.username for one in part.with_players if one.player}
    return Fight(
        **dict(_listed(fight, part.combatants)),
        revision=fight.revision,
        terms=Terms(**asdict(fight.terms)),
        places=fight.places,
        suspended=fight.is_suspended,
        verdict=str(narration.describe_verdict(part.cast, state.verdict)) if state.verdict else "",
        fighters=_fighters(part),
        waits_for=players.get(fight.waits_for_id),
        waits_for_referee=fight.waits_for_referee,
        decision=decision_of(part, stunts_for),
        may_accept=[warrior.pk for warrior, _place in warriors_who_may_accept(part)] if is_challenge else [],
        fingerprint=terms_fingerprint(part) if is_challenge else "",
    )


def _listed(fight: models.Fight, combatants: list[models.Combatant]) -> ListedFight:
    return ListedFight(
        id=fight.pk,
        name=name_of(fight, combatants),
        url=fight.get_absolute_url(),
        campaign=fight.campaign_id,
        status=cast(Status, fight.status),
        round=fight.round,
        winner=fight.winner or None,
        due=fight.due,
    )


def _fighters(part: Part) -> list[Fighter]:
    prefetch_related_objects(part.combatants, *SLOTS)
    state, found = part.state, []
    badges = {view.id: view.badges for view in narration.panel(part.cast, state)} if state.fighters else {}
    for one in part.with_players:
        fighter = Fighter(
            number=one.number,
            name=one.name,
            warrior=one.warrior_id,
            player=one.player.username if one.player else None,
            yours=one in part.own,
            side=one.side,
            accepted=one.accepted,
            loadout=loadout_of(kit_in(one)),
        )
        if one.number < len(state.fighters):
            now = state.fighters[one.number]
            fighter.status, fighter.prone = now.status, now.prone
            fighter.hp, fighter.full_hp = now.hp, now.full_hp
            fighter.fatigue, fighter.full_fatigue = now.fatigue, now.full_fatigue
            fighter.wounds = {place: sum(blows) for place, blows in now.wounds.items()}
            fighter.conditions = [str(badge.text) for badge in badges.get(one.number, ())]
        found.append(fighter)
    return found
