"""What a row must satisfy besides its columns' limits, since no service wrote it.

Where the shape of some JSON is known only to the code that shows it, that code is run on it.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, cast

import msgspec
from django.contrib.auth.models import AnonymousUser

from campaigns.access.seats import Seat
from campaigns.limits.checks import check_among, check_range, check_text
from campaigns.models import MAX_CAMPAIGN_NAME, Campaign, ThreadPost
from campaigns.prose.secrets import find_secrets
from campaigns.rules.house_rules import CREATION_DICE, HouseRules, SpecialRange
from combat import narration
from combat.engine import events as ev
from combat.engine.decide import decide
from combat.engine.decisions import Answer
from combat.engine.dice import CommittedDice
from combat.engine.evolve import replay
from combat.engine.state import MAX_FIGHTERS, State
from combat.models import Combatant, Event, Fight
from combat.models.scene_fights import SceneFight
from combat.orders.services import check_orders
from combat.policies import preferences
from combat.selectors.fights import Part
from combat.selectors.states import snapshot_columns
from combat.stunts.services import MAX_IN_USE
from combat.tournaments.selectors import Bracket
from combat.verification.audit import differences
from palestra.house_rules.services import (
    MAX_ROWS,
    MAX_TRAINING_POINTS,
    check_creation_dice,
    check_damage_modifiers,
)
from palestra.transfer.archive import inspecting, require
from palestra.transfer.columns import require_plain
from palestra.transfer.schema.campaign import MAX_GROWN_CHARACTERISTIC
from warriors.checks.bars import graded_bar
from warriors.checks.sums import describe_sum
from warriors.models import Attempt, Change, PostRoll, Style, Warrior, labels
from warriors.rules import dice
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.techniques import TECHNIQUES
from warriors.sheets.timeline import narrate

MAX_EVENTS = 50_000
LARGEST_IN_EVENT = 99_999
_LONG_NUMBER = re.compile(r"[0-9]{6}|\\u0000")
_Rolled = msgspec.defstruct("_Rolled", [("trait", str), ("dice", str), ("faces", list[int]), ("total", int)])


def _campaign(campaign: Campaign) -> None:
    check_text("name", campaign.name, MAX_CAMPAIGN_NAME, required=True)
    _house_rules(campaign.rules)


def _house_rules(rules: HouseRules) -> None:
    check_range("training_points", rules.training_points, 0, MAX_TRAINING_POINTS)
    check_range("rows", len(rules.damage_modifiers.rows), 1, MAX_ROWS)
    check_range("up_to", rules.damage_modifiers.rows[0][0], 1, LARGEST_IN_EVENT)
    check_damage_modifiers(rules.damage_modifiers)
    for trait in CREATION_DICE:
        check_creation_dice(trait, rules.creation_dice[trait])


def _style(style: Style) -> None:
    require(len(TECHNIQUES.keys() & style.techniques) == len(style.techniques), "a technique is unknown")


def _warrior(warrior: Warrior) -> None:
    require(len(warrior.characteristics) == len(CHARACTERISTICS), "a characteristic is missing")


def _post(post: ThreadPost) -> None:
    parts = find_secrets(post.text_with_secrets)
    require(len(parts) == len(post.secret_readers), "its secrets and their readers do not match")


def _roll(roll: PostRoll) -> None:
    require(len(dice.parse(roll.expression).sides) == len(roll.faces), "its dice and faces differ")


def _attempt(attempt: Attempt) -> None:
    if attempt.status == Attempt.Status.ROLLED:
        check_among("grade", attempt.grade, labels.GRADE)
        graded_bar(attempt.skill, cast(SpecialRange, attempt.special_range))
        describe_sum(attempt)


def _fight(fight: Fight) -> None:
    require(bool(fight.seed) == (fight.status in Fight.FINISHED), "only a finished fight has its seed")
    counts = [0, *(one["dice"] for one in fight.earlier_commitments), fight.dice_rolled]
    require(counts == sorted(counts), "its earlier commitments do not fit its dice")


def _fighter(fighter: Combatant) -> None:
    check_orders(fighter.standing_orders if fighter.player_id else ())
    for kind, choice in fighter.preferences.items():
        check_among("preferences", choice, (*preferences.CHOICES[kind], preferences.ASK))
    if fighter.queued_text and fighter.queued_readers:
        require(len(find_secrets(fighter.queued_text)) == len(fighter.queued_readers), "its secrets differ")


def _event(event: Event) -> None:
    if _LONG_NUMBER.search(event.data):
        require_plain(msgspec.json.decode(event.data), LARGEST_IN_EVENT, depth=-10)
    require(event.sequence <= MAX_EVENTS, "its fight has too many")


def _change(change: Change) -> None:
    narrate(change)
    for roll in msgspec.convert(change.data.get("rolls", []), list[_Rolled]):  # type: ignore[valid-type]
        check_among("trait", roll.trait, CREATION_DICE)  # type: ignore[attr-defined]


# By table. Each is given a row that is not saved yet.
ROW_CHECKS: dict[str, Callable[[Any], object]] = {
    "campaign": _campaign,
    "weapons": lambda weapon: dice.parse(weapon.damage),
    "styles": _style,
    "warriors": _warrior,
    "scene_posts": _post,
    "scene_rolls": _roll,
    "attempts": _attempt,
    "fights": _fight,
    "fighters": _fighter,
    "posts": _post,
    "post_rolls": _roll,
    "events": _event,
    "changes": _change,
}


def check_fight(fight: Fight) -> None:
    """Check a fight whose rows are all stored, as `check_fights` would. It is given its snapshot, unsaved."""
    rows = fight.events.order_by("sequence").values_list("post", "data")
    by_post: dict[int, list[ev.Event]] = defaultdict(list)
    events = []
    for post, data in rows:
        events.append(ev.decode(data))
        by_post[post].append(events[-1])
    part = Part(AnonymousUser(), fight, Seat(fight.campaign, None))
    require(fight.from_scene <= SceneFight.objects.filter(fight=fight).exists(), "its scene is missing")
    if events:
        vars(fight).update(snapshot_columns(replay(events)))
    if difference := next(differences(fight), None):
        raise ValueError(difference)
    if not events:
        require(len(part.combatants) <= MAX_FIGHTERS, "it has too many fighters")
        return
    numbers = [one.number for one in part.combatants]
    require(numbers == list(range(len(numbers))), "its fighters are misnumbered")
    _setup(part.state)
    narration.panel(part.cast, part.state)
    for own in by_post.values():
        narration.card_html(part.cast, own)
    if fight.status in Fight.UNDER_WAY:
        _can_go_on(part)


def _setup(state: State) -> None:
    """What the first event pins is trusted by the rules as a sheet's own numbers are."""
    _house_rules(state.rules)
    require(len(state.setup.stunts) <= MAX_IN_USE, "it has too many stunts")
    require(sum(one.has_joined for one in state.fighters) <= MAX_FIGHTERS, "it has too many fighters")
    for fighter in state.fighters:
        for trait in CHARACTERISTICS:
            check_range(trait, fighter.sheet.characteristics[trait], 1, MAX_GROWN_CHARACTERISTIC)
        for carried in filter(None, (fighter.main, fighter.off)):
            dice.parse(carried.weapon.damage)


def _can_go_on(part: Part) -> None:
    state, decision = part.state, part.state.decision
    assert decision, "nobody is being asked"
    narration.question(part.cast, state)
    decide(state, Answer(decision.id, decision.default), CommittedDice(b"", ()))


def check_campaign(campaign: Campaign) -> None:
    """Check what needs all of a campaign's rows."""
    with inspecting("stunts, places"):
        for entries in (campaign.stunts, campaign.places):
            require(entries.filter(retired=False).count() <= MAX_IN_USE, "too many are in use")
    with inspecting("lore_pages"):
        require(not campaign.lore_pages.filter(revisions=None).exists(), "one has no revision")
    with inspecting("tournaments"):
        for tournament in campaign.tournaments.iterator():
            bracket = Bracket(tournament)
            require(len(bracket.contenders) <= tournament.places, "one has too many contenders")
            require(sorted(bracket.seeded) == list(range(1, len(bracket.seeded) + 1)), "a seed is missing")
            for match in bracket.matches.values():
                require(match.winner in (None, *bracket.seeded), "a match's winner is not in it")
            if bracket.seeded:
                list(bracket.bracket_matches)
