"""The open decision, as it is given to whoever must answer it."""

from typing import Annotated, Literal

import msgspec
from pydantic import BaseModel, Field

from campaigns.web.fragments import cached, fragment_key
from combat import narration
from combat.engine import decisions as engine
from combat.engine import options, stunts
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.effects import MAX_AMOUNT, Applies, EffectKind, Lasts
from combat.engine.state import MAX_FIGHTERS, MAX_ROUNDS
from combat.fights.selectors.defaults import default_option
from combat.narration.chances import prospects_of
from combat.policies.shortlist import attack_in_view
from combat.selectors.fights import Part
from combat.services.effect_limits import MAX_POINTS, MAX_ROWS, MAX_WEEKS
from palestra.api.v1.shapes import Sent, Word, about
from warriors.rules.body import Characteristic, Hand, InjuryKind, Location

Amount = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
FighterNumber = Annotated[int, Field(ge=0, lt=MAX_FIGHTERS)]


class Injury(Sent):
    """An injury that a referee rules."""

    location: Location
    kind: InjuryKind = "other"
    characteristic: Characteristic | None = None
    points: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 0
    weeks: Annotated[int, Field(ge=1, le=MAX_WEEKS)] | None = about("Null for one that never mends.", None)


class Effect(Sent):
    """One thing that a referee rules. Each kind reads only the fields that it needs."""

    effect: EffectKind
    on: FighterNumber | None = None
    amount: Amount = 0
    hand: Hand = "main"
    location: Location | None = None
    applies: Applies = "attacks"
    lasts: Lasts = "next"
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 1
    injury: Injury | None = None
    order: Annotated[list[FighterNumber], Field(max_length=MAX_FIGHTERS)] = []


Effects = Annotated[list[Effect], Field(max_length=MAX_ROWS)]


class Approval(Sent):
    """A referee's terms for a complex action."""

    modifier: Amount = about("To the attack.", 0)
    reaction: Amount = about("To the foe's reaction.", 0)
    guard: Amount = about("To the attacker's own reactions, until his next action.", 0)
    aim: Location | None = None
    harmless: bool = about("Its effects take the place of damage.", False)
    spell: Word | None = about("A spell's dice, such as `1d6`.", None)
    effects: Effects = about("What follows if it reaches the body.", [])


class Odds(BaseModel):
    """Chances from 0 to 1. For a reaction, they are those of the blow that the caller's fighter faces."""

    hits: float = about("It reaches the body, or takes a hold.")
    wounds: float
    fells: float
    ends: float = about("It ends the fight.")
    expected_damage: float


class Option(BaseModel):
    key: str = about("Such as `attack:1:main`.")
    do: str
    target: int | None = about("A fighter's `number`.")
    hand: Literal["main", "off"] | None
    stunt: str | None
    label: str
    hint: str
    odds: Odds | None = about("Null for what is neither an attack nor a reaction.")


class Decision(BaseModel):
    id: int
    kind: engine.DecisionKind
    fighter: int | None = about("The `number` of whom it is about. Null if a referee is asked.")
    question: str
    options: list[Option] = about("Stunts are listed for one attack: see `stunts_for`.")
    default: Option = about("The one that the page's form opens on.")
    proposable: list[str] = about("The keys of what a `proposal` may build on.")
    matter: str = about("What a ruling is about, or the complex action that was proposed.")
    effects: list[Effect] | None = about("For a ruling, the suggested ones.")
    approval: Approval | None = about("For a complex action, the terms that are suggested or were set.")


def decision_of(part: Part, stunts_for: str = "") -> Decision | None:
    if not (asked := part.decision):
        return None
    state, work, default = part.state, part.state.work, default_option(part)
    attack = attack_in_view(state, next((one for one in asked.options if one.key == stunts_for), default))
    listed = list(
        dict.fromkeys([*asked.options, *(stunts.variants(state, attack) if attack else ()), default])
    )
    described = cached(
        fragment_key("api_options", state, part.cast.names, part.cast.beasts, listed),
        lambda: [_option(part, option) for option in listed],
    )
    matter, effects, approval = "", None, None
    if isinstance(work, Ruling):
        matter, effects = narration.describe_ruling(part.cast, work), suggested_effects(work)
    elif isinstance(work, ComplexAction):
        matter = narration.describe_proposal(part.cast, work.proposal, work.who)
        approval = suggested_approval(work)
    return Decision(
        id=asked.id,
        kind=asked.kind,
        fighter=asked.who,
        question=narration.question(part.cast, state),
        options=described,
        default=described[listed.index(default)],
        proposable=[action.key for action in proposable(part)],
        matter=matter,
        effects=effects,
        approval=approval,
    )


def proposable(part: Part) -> list[engine.Option]:
    asked = part.decision
    if not asked or asked.who is None or options.PROPOSE not in asked.options:
        return []
    return options.proposable(part.state, asked.who)


def suggested_effects(ruling: Ruling) -> list[Effect]:
    return [Effect.model_validate_json(msgspec.json.encode(effect)) for effect in ruling.suggestion]


def suggested_approval(action: ComplexAction) -> Approval:
    terms = msgspec.to_builtins(action.approval)
    del terms["stunt"]
    if action.approval.harmless:
        terms["aim"] = None
    return Approval.model_validate_json(msgspec.json.encode(terms))


def _option(part: Part, option: engine.Option) -> Option:
    label, hint = narration.describe_option(part.cast, part.state, option)
    chances = prospects_of(part.state, option)
    return Option(
        key=option.key,
        **msgspec.structs.asdict(option),
        label=str(label),
        hint=str(hint),
        odds=Odds(**{name: float(one) for name, one in chances._asdict().items()}) if chances else None,
    )
