"""Builds the one sentence that tells an attack, from the phrases of the reader's language."""

from dataclasses import dataclass

from combat.engine import events as ev
from combat.narration.lines import EventContext
from combat.narration.phrases import phrasebook
from warriors.rules.body import Hand, Location
from warriors.rules.checks import SPECIAL_OR_BETTER, Grade
from warriors.rules.stunts import STARTING_STUNTS

# A prime longer than any list of phrases, so that rivals never say the same thing in one round.
RIVAL_SHIFT = 17


@dataclass(frozen=True)
class Attack:
    """What a post shows of an attack. If the attack was rolled in an earlier post, `event` is None."""

    context: EventContext
    who: int
    foe: int
    hand: Hand | None = None
    event: ev.Attacked | None = None
    grade: Grade = "normal"

    @classmethod
    def latest(cls, context: EventContext, who: int, foe: int, hand: Hand | None = None) -> "Attack":
        event = context.latest(ev.Attacked)
        if not event or (event.who, event.target) != (who, foe):
            return cls(context, who, foe, hand)
        checks = (one for one in reversed(context.before) if isinstance(one, ev.Checked))
        grade: Grade = next((one.grade for one in checks if one.purpose == "attack"), "normal")
        return cls(context, who, foe, event.hand if event.kind == "weapon" else None, event, grade)

    @property
    def kind(self) -> str:
        """What it is made with: a key of the openings."""
        cast = self.context.cast
        weapon = cast.carried(self.who, self.hand)
        if self.event and self.event.kind == "grapple":
            return "grapple"
        if weapon.natural if weapon else cast.is_beast(self.who):
            return "beast"
        return weapon.kind if weapon else "unarmed" if self.event else "unknown"

    def tell(self, outcome: str, *, place: Location | None = None, guard: Hand | None = None) -> str:
        book = phrasebook()
        return self._filled(
            self._pick(book.OPENINGS[self._opening()]) + self._pick(book.OUTCOMES[outcome]), place, guard
        )

    def fall(self, status: str) -> str:
        """The clause that follows a blow that felled the foe."""
        return self._filled(self._pick(phrasebook().FALLS[status]))

    def _opening(self) -> str:
        kind, event = self.kind, self.event
        if not event:
            return "continued" if self.hand and kind != "beast" else "unknown"
        if kind in ("beast", "grapple"):
            return kind
        if event.counterblow:
            return "counterblow"
        # A referee who renames a starting stunt may have made something else of it.
        stunt, starting = self.context.cast.stunt(event.stunt), STARTING_STUNTS.get(event.stunt or "")
        if stunt and starting and stunt.name == starting.name:
            return "aim" if starting.aim else stunt.key
        return self.grade if self.grade in SPECIAL_OR_BETTER else kind

    def _pick(self, phrases: tuple[str, ...]) -> str:
        """Rotate by the round. The fighter and the fight shift the start, so that no two read alike."""
        cast, dice = self.context.cast, [one.die.n for one in self.context.before if hasattr(one, "die")]
        turn = self.event.round if self.event and self.event.round else sum(dice[:1])
        place = turn + RIVAL_SHIFT * self.who + cast.setup.entrants[0].sheet.attack
        phrase, _bar, neutral = phrases[place % len(phrases)].partition("|")
        return neutral if neutral and not cast.gender(self.foe if "{foe_" in phrase else self.who) else phrase

    def _filled(self, phrase: str, place: Location | None = None, guard: Hand | None = None) -> str:
        cast, book = self.context.cast, phrasebook()
        own, foes = (book.PRONOUNS[cast.gender(who)] for who in (self.who, self.foe))
        unarmed = book.BITE if cast.is_beast(self.who) else book.FIST
        return phrase.format(
            who=cast.names[self.who],
            foe=cast.names[self.foe],
            weapon=cast.weapon(self.who, self.hand) if self.hand else unarmed,
            guard=cast.weapon(self.foe, guard),
            place=cast.place(self.foe, place),
            armour=book.HIDE if cast.is_beast(self.foe) else book.ARMOUR,
            **own,
            **{f"foe_{name}": word for name, word in foes.items()},
        )
