"""Checks and stores house rules. Every warrior and every blow that they allow must be possible to roll."""

from collections.abc import Iterable
from itertools import pairwise

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range
from campaigns.models import Campaign
from campaigns.rules.house_rules import CREATION_DICE, DamageModifiers, HouseRules
from combat.narration.labels import RULING
from warriors.rules import dice
from warriors.rules.sheet import BASE_OF

CHARACTERISTIC_RANGE = (1, 40)
SKILL_DICE_RANGE = (0, 120)
# STR+SIZ that the table must cope with: the best possible roll, and room to grow.
HIGHEST_TOTAL = 100
MAX_ROWS = 20
MAX_TRAINING_POINTS = 500


def check_creation_dice(trait: str, text: str) -> None:
    lowest, highest = SKILL_DICE_RANGE if trait in BASE_OF else CHARACTERISTIC_RANGE
    roll = dice.parse(text)
    if roll.minimum < lowest or roll.maximum > highest:
        message = _("These dice give %(min)d to %(max)d. Keep them between %(lowest)d and %(highest)d.")
        sums = {"min": roll.minimum, "max": roll.maximum, "lowest": lowest, "highest": highest}
        raise ValidationError(message % sums, code="out_of_range")


def check_damage_modifiers(table: DamageModifiers) -> None:
    if any(low >= high for low, high in pairwise(up_to for up_to, _dice in table.rows)):
        raise ValidationError(_("Each row must reach higher than the one above it."), code="not_rising")
    rolls = [dice.parse(text) for _up_to, text in table.rows]
    steps = range(table.rows[-1][0], HIGHEST_TOTAL, table.step)
    largest = sum((dice.parse(table.further) for _step in steps), rolls[-1])
    if len(largest.dice) > dice.MAX_DICE or abs(largest.bonus) > dice.MAX_BONUS:
        message = _("Past its last row, the table grows too fast to roll. Take longer steps, or add less.")
        raise ValidationError(message, code="too_steep")


@transaction.atomic
def change_house_rules(
    *, user: User, campaign: Campaign, rules: HouseRules, automatic_rulings: Iterable[str]
) -> None:
    """Check and save the campaign's house rules. Fights under way keep the rules that they began with."""
    lock_as_referee(user, campaign)
    stored = msgspec.to_builtins(rules)
    try:
        # A struct checks its limits when it is read, not when it is built.
        msgspec.convert(stored, HouseRules)
        for trait in CREATION_DICE:
            check_creation_dice(trait, rules.creation_dice.get(trait, ""))
        check_damage_modifiers(rules.damage_modifiers)
    except (msgspec.ValidationError, dice.BadDice) as error:
        raise ValidationError(_("These house rules cannot be played."), code="unplayable") from error
    check_range("training_points", rules.training_points, 0, MAX_TRAINING_POINTS)
    table = rules.damage_modifiers
    check_range("rows", len(table.rows), 1, MAX_ROWS)
    for row, (up_to, _dice) in enumerate(table.rows):
        check_range(f"up_to_{row}", up_to, 1, HIGHEST_TOTAL)
    check_range("step", table.step, 1, HIGHEST_TOTAL)
    chosen = set(automatic_rulings)
    for kind in chosen:
        check_among("automatic_rulings", kind, RULING)
    campaign.house_rules = stored
    campaign.automatic_rulings = [kind for kind in RULING if kind in chosen]
    campaign.save(update_fields=["house_rules", "automatic_rulings"])
