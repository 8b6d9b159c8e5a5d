"""Writing, restoring, revealing and deleting lore pages."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee, lock_for_management
from campaigns.access.seats import Seat, require_not_archived, require_referee, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.limits.checks import check_text
from campaigns.lore.links import title_key
from campaigns.lore.models import MAX_SUMMARY, MAX_TITLE, LorePage, LoreSettings, Revision
from campaigns.lore.selectors import is_editor, pages_in, revisions_in
from campaigns.models import Campaign
from campaigns.notices.models import Kind, Notice
from campaigns.notices.services.notify import tell
from campaigns.pictures.services import copy_uses, record_uses
from campaigns.prose.fields import check_prose
from campaigns.prose.pictures import picture_keys

MAX_PAGES = 1000


class Overtaken(ValidationError):
    """Someone else saved the page after this user opened it."""

    def __init__(self) -> None:
        super().__init__(_("Someone changed this page meanwhile, so nothing was saved."), code="overtaken")


def require_editor(seat: Seat) -> None:
    if not is_editor(seat):
        raise PermissionDenied(_("You may read this campaign's lore, but not change it."))


@transaction.atomic
def create_page(*, user: User, campaign: Campaign, title: str, text: str, secret: bool = False) -> LorePage:
    seat = _lock(user, campaign)
    if secret:
        require_referee(user, campaign)
    if pages_in(seat).count() >= MAX_PAGES:
        raise ValidationError(_("A campaign can have %(limit)d pages at most.") % {"limit": MAX_PAGES})
    page = LorePage(campaign=campaign, secret=secret)
    revision = _save(seat, page, Revision(author=user, title=title, text=text))
    record_uses(user, revision, picture_keys(text), campaign.pk)
    return page


@transaction.atomic
def edit_page(*, user: User, page: LorePage, base: int, title: str, text: str, summary: str = "") -> None:
    """`base` is the id of the revision that the user began from. Raises `Overtaken` if it is out of date."""
    seat, latest = _lock_page(user, page)
    if (" ".join(title.split()), text) == (page.title, page.text):
        return
    _require_current(seat, page, base)
    revision = _save(seat, page, Revision(author=user, title=title, text=text, summary=summary), latest)
    # He answers only for the pictures that he added, and not for a key that someone else left in the text.
    record_uses(user, revision, picture_keys(text) - picture_keys(latest.text), page.campaign_id)


@transaction.atomic
def restore_revision(*, user: User, revision: Revision, base: int) -> None:
    """Save it again as the newest, so that the history loses nothing."""
    page = revision.page
    seat, _latest = _lock_page(user, page)
    if not (old := revisions_in(seat).filter(pk=revision.pk, hidden=False).first()):
        raise Http404
    if (old.title, old.text) == (page.title, page.text):
        return
    _require_current(seat, page, base)
    date = None if old.secret and not page.secret else old.created
    _save(seat, page, Revision(author=user, title=old.title, text=old.text, restores=date), old)


@transaction.atomic
def set_secret(*, user: User, page: LorePage, secret: bool) -> None:
    """Revealing a page starts the history that players see, and tells the members."""
    seat, latest = _lock_page(user, page)
    require_referee(user, page.campaign)
    if page.secret == secret:
        return
    page.secret = secret
    if secret:
        page.save(update_fields=["secret"])
        _forget(page)
        return
    _save(seat, page, Revision(author=user, title=page.title, text=page.text), latest)
    members = User.objects.filter(memberships__campaign=page.campaign)
    path = page.get_absolute_url()
    tell(members, Kind.LORE_REVEALED, page.campaign, f"lore:{page.pk}", path, actor=user, name=page.title)


@transaction.atomic
def delete_page(*, user: User, page: LorePage) -> None:
    lock_as_referee(user, page.campaign)
    erase_page(page)


def erase_page(page: LorePage) -> None:
    """Delete a page and its history. The caller has the lock, and has checked who is acting."""
    _forget(page)
    LorePage.objects.filter(pk=page.pk).delete()


def erase_revision(revision: Revision) -> None:
    """Erase its words, from the page too if they are its latest. The caller holds the lock."""
    Revision.objects.filter(pk=revision.pk).update(text="", summary="", hidden=True)
    if not Revision.objects.filter(page=revision.page, pk__gt=revision.pk).exists():
        page = LorePage.objects.get(pk=revision.page_id)
        page.text = ""
        page.save()
    remake_files([revision.page.campaign])


def erase_mentions(erased: Callable[[str], str]) -> None:
    """Rewrite every page and revision that has an @name, for an account that is being deleted."""
    for rows in (LorePage.objects.all(), Revision.objects.all()):
        for pk, text in list(rows.filter(text__contains="@").values_list("pk", "text")):
            if erased(text) != text:
                rows.filter(pk=pk, text=text).update(text=erased(text))


@transaction.atomic
def let_players_edit(*, user: User, campaign: Campaign, allowed: bool) -> None:
    lock_as_referee(user, campaign)
    LoreSettings.objects.update_or_create(campaign=campaign, defaults={"players_edit": allowed})


def _lock(user: User, campaign: Campaign) -> Seat:
    lock_for_management(campaign)
    seat = seat_of(user, campaign)
    require_editor(seat)
    require_not_archived(campaign)
    return seat


def _lock_page(user: User, page: LorePage) -> tuple[Seat, Revision]:
    """Reload the page under the lock. Return the user's seat, and the page's latest revision."""
    seat = _lock(user, page.campaign)
    if not (latest := revisions_in(seat).filter(page=page).first()):
        raise Http404
    page.refresh_from_db()
    return seat, latest


def _require_current(seat: Seat, page: LorePage, base: int) -> None:
    if not revisions_in(seat).filter(page=page, pk=base, title=page.title, text=page.text).exists():
        raise Overtaken


def _save(seat: Seat, page: LorePage, revision: Revision, source: Revision | None = None) -> Revision:
    """Check a new revision and make it the page's. It goes on showing the pictures kept from `source`."""
    revision.title, revision.summary = " ".join(revision.title.split()), " ".join(revision.summary.split())
    _check_title(seat, page, revision.title)
    check_text("summary", revision.summary, MAX_SUMMARY)
    try:
        check_prose(revision.text)
    except ValidationError as refusal:
        raise ValidationError({"text": refusal}) from None
    page.title, page.text, page.updated = revision.title, revision.text, timezone.now()
    page.save()
    revision.page, revision.secret = page, page.secret
    revision.save()
    if source:
        copy_uses(source, revision, picture_keys(revision.text))
    return revision


def _check_title(seat: Seat, page: LorePage, title: str) -> None:
    """A player may take a secret page's title, since refusing it would give that page away."""
    check_text("title", title, MAX_TITLE, required=True)
    if set(title) & set("[]|"):
        raise ValidationError({"title": _("A title cannot have [, ] or |, since links use them.")})
    rivals = pages_in(seat).exclude(pk=page.pk or 0)
    if page.pk:
        rivals = rivals.filter(secret=page.secret)
    if title_key(title) in map(title_key, rivals.values_list("title", flat=True)):
        message = _("Another page is called “%(title)s”. Give one of them another title.")
        raise ValidationError({"title": message % {"title": title}})


def _forget(page: LorePage) -> None:
    Notice.objects.filter(topic=f"lore:{page.pk}").delete()
    remake_files([page.campaign])
