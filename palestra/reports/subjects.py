"""What can be reported, each kind as one viewer sees it, and how each is hidden."""

from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.access.seats import Seat, Viewer, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.lore.models import LorePage, Revision
from campaigns.lore.selectors import revisions_in, visible_page
from campaigns.models import ScenePost, ThreadPost
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import appearances_of, visible_picture, visible_pictures
from campaigns.scenes.selectors.access import visible_scene
from campaigns.threads.selectors import text_for
from combat.models import Post
from combat.selectors.fights import visible_fight
from combat.selectors.thread import visible_posts
from palestra.reports.hiding import hide_lore, hide_picture, hide_post, hide_remark
from palestra.reports.models import Report
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import portrayed_warrior


@dataclass(frozen=True)
class Subject:
    """What a report is about: the part of a post, a picture or a lore page that one viewer may see."""

    kind: str
    key: str
    seat: Seat
    author: User | None
    address: str
    text: str = ""
    has_secrets: bool = False
    # Nothing of it is kept from this viewer.
    is_whole: bool = True
    pictures: tuple[Picture, ...] = ()
    portrait: str = ""

    @property
    def is_lore(self) -> bool:
        return self.kind in (Report.Kind.LORE_PAGE, Report.Kind.LORE_VERSION)

    @property
    def address_once_hidden(self) -> str:
        is_deleted = self.kind == Report.Kind.LORE_PAGE
        return reverse("lore", args=[self.seat.campaign.pk]) if is_deleted else self.address

    @property
    def files(self) -> list[str]:
        return [self.portrait] if self.portrait else [str(one.file.name) for one in self.pictures]


def visible_subject(viewer: Viewer, kind: str, key: str) -> Subject:
    """The thing to report, or a 404 if the viewer cannot see it or it is on a practice ground."""
    if kind not in _FINDERS or not (kind == Report.Kind.PICTURE or _is_id(key)):
        raise Http404
    subject = _FINDERS[kind](viewer, key)
    if subject.seat.campaign.practice or not (subject.text or subject.files):
        raise Http404
    return subject


def subject_or_none(viewer: Viewer, kind: str, key: str) -> Subject | None:
    try:
        return visible_subject(viewer, kind, key)
    except Http404:
        return None


def still_shown(report: Report) -> QuerySet:
    """The reported row, unless it has since been hidden, deleted or, if a portrait, replaced."""
    if report.kind == Report.Kind.PICTURE:
        return Picture.objects.filter(key=report.key)
    if report.kind == Report.Kind.PORTRAIT:
        return Warrior.objects.filter(pk=int(report.key), portrait__in=report.files)
    if report.kind == Report.Kind.LORE_PAGE:
        return LorePage.objects.filter(pk=int(report.key))
    if report.kind == Report.Kind.LORE_VERSION:
        return Revision.objects.filter(pk=int(report.key), hidden=False)
    model = Post if report.kind == Report.Kind.FIGHT_POST else ScenePost
    return model.objects.filter(pk=int(report.key), hidden=False)


def hide_subject(report: Report) -> bool:
    """Return whether there was anything left to hide. The caller holds the lock, and has checked who acts."""
    match row := still_shown(report).first():
        case Post():
            hide_post(post=row)
        case ScenePost():
            hide_remark(remark=row)
        case Picture():
            hide_picture(picture=row)
        case Warrior():
            _hide_portrait(row)
        case LorePage():
            hide_lore(page=row)
        case Revision():
            hide_lore(page=row.page, revision=row)
    return row is not None


def _hide_portrait(warrior: Warrior) -> None:
    Warrior.objects.filter(pk=warrior.pk).update(portrait="")
    remake_files([warrior.campaign])
    transaction.on_commit(partial(warrior.portrait.storage.delete, str(warrior.portrait.name)), robust=True)


def _is_id(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) <= 18 and not key.startswith("0")


def _fight_post(viewer: Viewer, key: str) -> Subject:
    part = visible_fight(viewer, get_object_or_404(Post, pk=key).fight_id)
    post = get_object_or_404(visible_posts(part), pk=key)
    return _post(Report.Kind.FIGHT_POST, viewer, part.seat, post, part.text_of(post), post.get_absolute_url())


def _scene_post(viewer: Viewer, key: str) -> Subject:
    here = visible_scene(viewer, get_object_or_404(ScenePost, pk=key).scene_id)
    post = get_object_or_404(here.posts, pk=key)
    text = text_for(post, here.confidant_id, here.seat.referees)
    return _post(Report.Kind.SCENE_POST, viewer, here.seat, post, text, post.get_absolute_url())


def _post(kind: str, viewer: Viewer, seat: Seat, post: ThreadPost, text: str, address: str) -> Subject:
    return Subject(
        kind,
        str(post.pk),
        seat,
        post.author,
        address,
        text,
        has_secrets=text != post.text,
        is_whole=text == post.typed,
        pictures=tuple(visible_pictures(viewer, seat, text)),
    )


def _picture(viewer: Viewer, key: str) -> Subject:
    picture = visible_picture(viewer, key)
    seat = seat_of(viewer, picture.campaign)
    addresses = (one.address for one in appearances_of(viewer, seat, picture))
    address = next(addresses, picture.campaign.get_absolute_url())
    return Subject(Report.Kind.PICTURE, key, seat, picture.uploader, address, pictures=(picture,))


def _portrait(viewer: Viewer, key: str) -> Subject:
    warrior = portrayed_warrior(viewer, int(key))
    seat, address = seat_of(viewer, warrior.campaign), warrior.get_absolute_url()
    return Subject(
        Report.Kind.PORTRAIT, key, seat, warrior.owner, address, portrait=str(warrior.portrait.name)
    )


def _lore_page(viewer: Viewer, key: str) -> Subject:
    """Whoever saved it last answers for it."""
    page, seat = visible_page(viewer, int(key))
    latest = revisions_in(seat).filter(page=page).first()
    author = latest.author if latest else None
    return _lore(Report.Kind.LORE_PAGE, viewer, seat, page, author)


def _lore_version(viewer: Viewer, key: str) -> Subject:
    _page, seat = visible_page(viewer, get_object_or_404(Revision, pk=key).page_id)
    revision = get_object_or_404(revisions_in(seat), pk=key, hidden=False)
    return _lore(Report.Kind.LORE_VERSION, viewer, seat, revision, revision.author, revision.summary)


def _lore(
    kind: str, viewer: Viewer, seat: Seat, row: LorePage | Revision, author: User | None, summary: str = ""
) -> Subject:
    text = "\n\n".join(filter(None, (row.title, summary, row.text)))
    pictures = tuple(visible_pictures(viewer, seat, row.text))
    return Subject(kind, str(row.pk), seat, author, row.get_absolute_url(), text, pictures=pictures)


_FINDERS = {
    Report.Kind.FIGHT_POST.value: _fight_post,
    Report.Kind.SCENE_POST.value: _scene_post,
    Report.Kind.PICTURE.value: _picture,
    Report.Kind.PORTRAIT.value: _portrait,
    Report.Kind.LORE_PAGE.value: _lore_page,
    Report.Kind.LORE_VERSION.value: _lore_version,
}
