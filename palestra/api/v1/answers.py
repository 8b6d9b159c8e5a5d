"""Answering a decision of any kind."""

from typing import Annotated, Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import Router
from pydantic import ConfigDict, Field

from campaigns.accounts.signed_in import acting_user
from campaigns.prose.fields import PostField
from combat.engine import decisions as engine
from combat.engine import effects, stunts
from combat.engine.agenda import ComplexAction, Ruling
from combat.fights.forms.complex_actions import ApprovalForm, ProposalForm
from combat.fights.services.playing import answer
from combat.selectors.fights import Part, visible_fight
from combat.services.effect_limits import MAX_ROWS
from combat.services.refusals import refusal
from palestra.api.v1 import decisions
from palestra.api.v1.fights import Fight, get_fight
from palestra.api.v1.shapes import Id, Prose, Sent, Word, about, cleaned
from warriors.armoury.forms import NameField
from warriors.rules.body import Hand, Location

router = Router(tags=["fights"])


class Choice(Sent):
    """An option as it was given. Only these four of its fields are read."""

    model_config = ConfigDict(extra="ignore")

    do: Word
    target: Id | None = None
    hand: Hand | None = None
    stunt: Word | None = about("Any attack may take any stunt of the fight's book.", None)


class Proposal(Sent):
    """A complex action: the simple one that it builds on, and what else it attempts."""

    action: Word = about("One of the decision's `proposable` keys.")
    aim: Location | None = None
    charge: bool = False
    trip: bool = False
    disarm: bool = False
    other: bool = about("Something else, told in `text`.", False)


class Answer(Sent):
    """Details that are left out are those that the page's form opens on."""

    decision: Id = about("The decision's `id`.")
    option: Choice | Word = about("An option as it was given, or only its `key`.")
    text: Prose = about("Your words. They may have [private] parts.", "")
    proposal: Proposal | None = about("With `propose`.", None)
    effects: decisions.Effects | None = about("With `change`, in place of a ruling's suggestion.", None)
    approval: decisions.Approval | None = about("With `change`, for a complex action.", None)
    injury_names: Annotated[list[Word], Field(max_length=MAX_ROWS)] = about("One for each injury ruled.", [])
    keep_as: Word | None = about("Keep an approved attack as a stunt with this name.", None)


@router.post("/fights/{int:fight_id}/answers", response=Fight, summary=gettext_noop("Answer a decision"))
def answer_decision(request: HttpRequest, fight_id: int, sent: Answer) -> Fight:
    """Gives the fight as it then stands. A stale or repeated answer gets 409, and rolls no die."""
    part = visible_fight(request.user, fight_id)
    answer(
        user=acting_user(request),
        fight=part.fight,
        reply=_reply(part, sent),
        text=cleaned("text", PostField(), sent.text),
        injury_names=[_name("injury_names", name) for name in sent.injury_names],
        keep_as=None if sent.keep_as is None else _name("keep_as", sent.keep_as),
    )
    return get_fight(request, fight_id)


def _name(field: str, name: str) -> str:
    return cleaned(field, NameField(required=False), name)


def _reply(part: Part, sent: Answer) -> engine.Answer:
    """An answer to any other decision than the caller's open one goes on bare, for the service to refuse."""
    asked, work, option = part.decision, part.state.work, _option(part, sent.option)
    if not asked or asked.id != sent.decision or stunts.plain(option) not in asked.options:
        return engine.Answer(sent.decision, option)
    if option.do == "propose":
        _refuse_details_but(sent, "proposal")
        return engine.Answer(asked.id, option, proposal=_proposal(part, sent.proposal))
    if option.do == "change" and isinstance(work, Ruling):
        _refuse_details_but(sent, "effects")
        ruled = work.suggestion if sent.effects is None else _effects(sent.effects)
        return engine.Answer(asked.id, option, effects=ruled)
    if option.do == "change" and isinstance(work, ComplexAction):
        _refuse_details_but(sent, "approval")
        terms = sent.approval or decisions.suggested_approval(work)
        return engine.Answer(asked.id, option, approval=_approval(work, terms))
    _refuse_details_but(sent, None)
    return engine.Answer(asked.id, option)


def _option(part: Part, choice: Choice | str) -> engine.Option:
    if isinstance(choice, Choice):
        return engine.Option(**dict(choice))
    offered = part.decision.options if part.decision else ()
    known = (one for plain in offered for one in (plain, *stunts.variants(part.state, plain)))
    return next((one for one in known if one.key == choice), engine.Option(""))


def _refuse_details_but(sent: Answer, read: str | None) -> None:
    for name in ("proposal", "effects", "approval"):
        if name != read and getattr(sent, name) is not None:
            raise ValidationError({name: _("This does not go with that option. No die was rolled.")})


def _proposal(part: Part, sent: Proposal | None) -> engine.Proposal:
    assert part.awaited
    fields = dict(sent or Proposal(action=decisions.proposable(part)[0].key))
    form = ProposalForm(_form_data("proposal", fields), part, part.awaited.number, "")
    _require_valid(form)
    return form.proposal


def _approval(action: ComplexAction, sent: decisions.Approval) -> engine.Approval:
    form = ApprovalForm(_form_data("approval", dict(sent)), action, "")
    _require_valid(form)
    terms = {name: value for name, value in form.cleaned_data.items() if value}
    if sent.harmless and "aim" in terms:
        raise refusal("contradictory")
    return engine.Approval(**terms, effects=_effects(sent.effects))


def _effects(sent: list[decisions.Effect]) -> tuple[effects.Effect, ...]:
    """Each keeps only the fields that its kind reads."""
    kept = [one.model_dump(include={"effect", *effects.FIELDS[one.effect]}) for one in sent]
    return msgspec.convert(kept, tuple[effects.Effect, ...])


def _form_data(prefix: str, fields: dict[str, Any]) -> dict[str, Any]:
    return {f"{prefix}-{name}": value for name, value in fields.items()}


def _require_valid(form: forms.Form) -> None:
    if not form.is_valid():
        raise ValidationError(
            {f"{form.prefix}.{name}": errors for name, errors in form.errors.as_data().items()}
        )
