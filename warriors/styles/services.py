"""Making and changing a campaign's styles. One that anybody knows or studies is never deleted."""

from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign
from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.prose.fields import check_prose
from warriors.downtime import selectors as downtime
from warriors.downtime.services.study import require_mastery
from warriors.downtime.services.training import lock_for_downtime
from warriors.models import MAX_NAME, Change, Style, Warrior
from warriors.rules.folding import fold
from warriors.rules.techniques import TECHNIQUES
from warriors.rules.words import Words
from warriors.sheets.services.changes import record_change, require_martial
from warriors.styles.notices import announce_style
from warriors.styles.selectors import styles_awaiting_approval

TECHNIQUES_A_STYLE = 2


@dataclass(frozen=True)
class StyleDesign:
    """A style's name, description and two techniques, as its author gave them."""

    name: Words
    description: Words
    techniques: tuple[str, str]
    renamed: dict[str, str] = field(default_factory=dict)


@transaction.atomic
def save_style(*, user: User, campaign: Campaign, design: StyleDesign, style: Style | None = None) -> Style:
    """Create a style or edit one, as a referee."""
    _require_editor(user, campaign)
    return _save_design(_lock(style, campaign) if style else Style(campaign=campaign), design)


@transaction.atomic
def withdraw_style(*, user: User, style: Style) -> bool:
    """Delete a style if nothing depends on it, and return True. Otherwise stop teaching it."""
    _require_editor(user, style.campaign)
    style = _lock(style, style.campaign)
    if style.status != Style.Status.ACTIVE:
        raise ValidationError(_("That style is not taught in this campaign."), code="stale")
    if style.key or style.founder_id or style.adepts.exists() or style.studies.exists():
        style.status = Style.Status.RETIRED
        style.save(update_fields=["status"])
        return False
    style.delete()
    return True


@transaction.atomic
def restore_style(*, user: User, style: Style) -> None:
    _require_editor(user, style.campaign)
    style = _lock(style, style.campaign)
    if style.status != Style.Status.RETIRED:
        raise ValidationError(_("That style has not been retired."), code="stale")
    style.status = Style.Status.ACTIVE
    style.save(update_fields=["status"])


@transaction.atomic
def propose_style(*, user: User, warrior: Warrior, design: StyleDesign) -> Style:
    """Submit a warrior's own style for approval.

    A warrior has one proposal at a time. One that was sent back is rewritten.
    """
    lock_for_downtime(user, warrior)
    require_mastery(warrior)
    style = downtime.proposal_of(warrior)
    if style and style.status == Style.Status.SUBMITTED:
        raise ValidationError(_("This warrior already has a style waiting for a referee."), code="stale")
    style = style or Style(campaign=warrior.campaign, founder=warrior)
    style.status = Style.Status.SUBMITTED
    _save_design(style, design)
    record_change(warrior, Change.Kind.PROPOSED, actor=user, style=style.name)
    announce_style(style, user)
    return style


@transaction.atomic
def review_style(*, user: User, style: Style, approved: bool, note: str = "") -> None:
    """Approve a proposed style, or send it back with a note."""
    _require_editor(user, style.campaign)
    style = _lock(style, style.campaign)
    if not (style.founder and style in styles_awaiting_approval([style.campaign])):
        raise ValidationError(_("That style is no longer waiting for approval."), code="stale")
    if not (approved or note.strip()):
        raise ValidationError({"note": _("Tell the player what to change.")})
    check_prose(note)
    style.status, style.notes = Style.Status.ACTIVE if approved else Style.Status.SENT_BACK, note
    _check_name_is_free(style)
    style.save(update_fields=["status", "notes"])
    record_change(
        style.founder, Change.Kind.JUDGED, actor=user, note=note, style=style.name, approved=approved
    )
    announce_style(style, user)


def _require_editor(user: User, campaign: Campaign) -> None:
    lock_campaign(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)
    require_martial(campaign)


def _lock(style: Style, campaign: Campaign) -> Style:
    if not (current := Style.objects.select_for_update().filter(pk=style.pk, campaign=campaign).first()):
        raise ValidationError(_("That style is not taught in this campaign."), code="unknown_style")
    return current


def _save_design(style: Style, design: StyleDesign) -> Style:
    if not (design.name.en or design.name.es):
        raise ValidationError(_("Give the style a name, in one language or both."), code="nameless")
    if max(map(len, (design.name.en, design.name.es, *design.renamed.values()))) > MAX_NAME:
        raise ValidationError(_("A name has at most %(limit)d characters.") % {"limit": MAX_NAME})
    if not len(TECHNIQUES.keys() & design.techniques) == len(design.techniques) == TECHNIQUES_A_STYLE:
        raise ValidationError({"second": _("Choose two different techniques from the table.")})
    check_prose(design.description.en)
    check_prose(design.description.es)
    style.name_en, style.name_es = design.name.en, design.name.es
    style.description_en, style.description_es = design.description.en, design.description.es
    style.techniques = list(design.techniques)
    style.renamed = {key: design.renamed[key] for key in design.techniques if design.renamed.get(key)}
    _check_name_is_free(style)
    style.save()
    return style


def _check_name_is_free(style: Style) -> None:
    if style.status == Style.Status.SENT_BACK:
        return
    others = Style.objects.filter(campaign=style.campaign).exclude(status__in=Style.UNAPPROVED)
    names = others.exclude(pk=style.pk).values_list("name_en", "name_es")
    taken = {fold(name) for pair in names for name in pair if name}
    if taken & {fold(style.name_en), fold(style.name_es)}:
        raise ValidationError(_("This campaign already has a style of that name."), code="taken")
