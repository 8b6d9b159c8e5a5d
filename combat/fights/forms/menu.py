"""Lays out a decision's options: a few rows in sight, and the rest in folded groups."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from campaigns.web.fragments import cached, fragment_key
from combat import narration
from combat.engine import options, stunts
from combat.engine.decisions import Option
from combat.engine.state import State
from combat.narration import hints
from combat.narration.cast import Participants
from combat.narration.chances import odds_of
from combat.policies.shortlist import IDLE, LENGTH, attack_in_view, options_in_view, shortlist
from warriors.models.labels import HAND, local, signed
from warriors.sheets.figures import parts_of


@dataclass(frozen=True)
class OptionChoice:
    """One option as the form shows it. `hint` gives its terms; `is_best` marks it for a player who asked."""

    option: Option
    label: str
    hint: str
    selected: bool
    odds: list[tuple[str, str]]
    is_best: bool = False
    # The place on the body, for a stunt that only aims.
    aim: str = ""


@dataclass(frozen=True)
class TargetChoices:
    """A foe, with the options that are aimed at him."""

    name: str
    side: str
    hp: int
    full_hp: int
    choices: list[OptionChoice]

    @property
    def is_chosen(self) -> bool:
        return any(choice.selected for choice in self.choices)


@dataclass(frozen=True)
class Switch:
    """A button that draws the options again, around another attack."""

    option: Option
    label: str
    is_current: bool
    note: str = ""


class Menu:
    """Stunts are listed for one `attack` only: that of the `chosen` option."""

    def __init__(
        self, cast: Participants, state: State, default: Option, chosen: Option, hinted: bool = False
    ) -> None:
        assert state.decision
        self._cast, self._state, self._decision = cast, state, state.decision
        self._default, self._chosen = default, chosen
        self.attack = attack_in_view(state, chosen)
        self._in_view = options_in_view(state, self.attack)
        self.best: Option | None
        self.best, self.why = hints.hint(state) if hinted else (None, "")

    @cached_property
    def rows(self) -> list[OptionChoice]:
        """The options in sight. The best is among them once it has been asked for."""
        listed = self._worked_out[0]
        if self.best and self.best not in listed:
            kept = [option for option in listed if option != self._chosen]
            dropped = kept[-1] if len(listed) >= LENGTH else None
            listed = [*(option for option in listed if option != dropped), self.best]
        return [self._choice(option) for option in listed]

    @property
    def best_label(self) -> str:
        return next((row.label for row in self.rows if row.is_best), "")

    @cached_property
    def columns(self) -> list[str]:
        """The headings of the odds. A figure that means something else carries its own."""
        figures = (odds for _label, _hint, odds in self._worked_out[1].values() if len(odds) > 1)
        return [label for _figure, label in next(figures, [])]

    @property
    def headings(self) -> list[str]:
        """The `columns`, cut to fit over them on a phone."""
        return [*self.columns[:-1], pgettext("odds", "damage")] if self.columns else []

    @cached_property
    def folded(self) -> list[OptionChoice]:
        """All that is out of sight, but for what is aimed at other foes."""
        return self._unlisted(self._in_view)

    @property
    def is_unfolded(self) -> bool:
        return not any(row.selected for row in self.rows)

    @property
    def stunts(self) -> list[OptionChoice]:
        return [choice for choice in self.folded if choice.option.stunt and not choice.aim]

    @cached_property
    def aims(self) -> list[OptionChoice]:
        """The aiming stunts, each named after its place unless the book has two for that place."""
        aims = [choice for choice in self.folded if choice.aim]
        count, named = Counter(choice.aim for choice in aims), []
        for choice in aims:
            stunt = stunts.stunt_of(self._state, choice.option)
            assert stunt
            place = capfirst(self._cast.part(choice.option.target, choice.aim))
            label = local(stunt.name) if count[choice.aim] > 1 else str(place)
            named.append(replace(choice, label=label, hint=signed(stunt.modifier)))
        return named

    @property
    def is_aiming(self) -> bool:
        return any(choice.selected for choice in self.aims)

    @property
    def figure(self) -> dict[str, Any]:
        """The foe's body, as `warriors/sheets/body_figure.jinja` takes it."""
        assert self.attack
        assert self.attack.target is not None
        beast, sex = self._cast.is_beast(self.attack.target), self._cast.gender(self.attack.target)
        parts = [
            {"location": location, "outline": outline, "mirrored": mirrored, "classes": ()}
            for location, (outline, mirrored, _centre) in parts_of(beast, sex).items()
        ]
        return {"beast": beast, "sex": sex, "parts": parts, "name": self._cast.names[self.attack.target]}

    @property
    def actions(self) -> list[OptionChoice]:
        """What is folded and is no stunt. A proposal comes last, next to its fields."""
        plain = [choice for choice in self.folded if not choice.option.stunt]
        return sorted(plain, key=lambda choice: (choice.option == options.PROPOSE, choice.option.do in IDLE))

    @cached_property
    def other_targets(self) -> list[TargetChoices]:
        by_foe: dict[int, list[OptionChoice]] = {}
        for choice in self._unlisted(one for one in self._decision.options if one not in self._in_view):
            assert choice.option.target is not None
            by_foe.setdefault(choice.option.target, []).append(choice)
        fighters, names = self._state.fighters, self._cast.names
        return [
            TargetChoices(names[foe], fighters[foe].side, fighters[foe].hp, fighters[foe].full_hp, choices)
            for foe, choices in by_foe.items()
        ]

    @property
    def targets(self) -> list[Switch]:
        """One for each foe, if there are several. It keeps the chosen blow, and turns it on him."""
        if not self.attack or self._decision.who is None:
            return []
        blow = self._chosen if self._chosen.target is not None else self.attack
        found = []
        for foe in options.foes(self._state, self._decision.who):
            turned, fighter = Option(blow.do, foe, blow.hand, blow.stunt), self._state.fighters[foe]
            if not stunts.is_legal(self._state, turned, self._decision.options):
                turned = Option(self.attack.do, foe, self.attack.hand)
            health = f"{fighter.hp}/{fighter.full_hp}"
            found.append(Switch(turned, self._cast.names[foe], foe == self.attack.target, health))
        return found if len(found) > 1 else []

    @property
    def hands(self) -> list[Switch]:
        """One for each hand that can make the stunts, if there are two."""
        attacks = [option for option in self._in_view if option.do == "attack" and not option.stunt]
        if len(attacks) < 2 or not self._state.setup.stunts:
            return []
        attacks.sort(key=self._decision.options.index)
        return [Switch(option, self._hand(option), option == self.attack) for option in attacks]

    def _hand(self, attack: Option) -> str:
        who = self._decision.who
        assert who is not None
        assert attack.hand
        armed = self._state.fighters[who].ready(attack.hand)
        return str(capfirst(self._cast.weapon(who, attack.hand) if armed else HAND[attack.hand]))

    def _unlisted(self, offered: Iterable[Option]) -> list[OptionChoice]:
        listed = {row.option for row in self.rows}
        return [self._choice(option) for option in offered if option not in listed]

    def _choice(self, option: Option) -> OptionChoice:
        label, hint, odds = self._worked_out[1].get(option) or self._describe(option)
        stunt = stunts.stunt_of(self._state, option)
        if stunt and stunts.plain(option) != self.attack:
            label = f"{label}: {self._worked_out[1][stunts.plain(option)][0]}"
        aim = stunt.aim if stunt and stunt.only_aims else None
        return OptionChoice(option, label, hint, option == self._chosen, odds, option == self.best, aim or "")

    def _describe(self, option: Option) -> tuple[str, str, list[tuple[str, str]]]:
        return *narration.describe_option(self._cast, self._state, option), odds_of(self._state, option)

    @cached_property
    def _worked_out(self) -> tuple[list[Option], dict[Option, tuple[str, str, list[tuple[str, str]]]]]:
        """The options to show first, and the label, terms and odds of every one."""
        everything = dict.fromkeys((*self._in_view, *self._decision.options))
        cast = self._cast.names, self._cast.beasts
        return cached(
            fragment_key("options", self._state, cast, self.attack, self._default),
            lambda: (self._first(), {option: self._describe(option) for option in everything}),
        )

    def _first(self) -> list[Option]:
        if self._decision.kind == "turn":
            return shortlist(self._state, self.attack)
        if self._decision.kind == "reaction":
            return sorted(self._decision.options, key=lambda option: option != self._default)
        return list(self._decision.options)
