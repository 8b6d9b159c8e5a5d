"""Deleting an account. Fights shared with others stay, without the user's name, and the rest is deleted."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign, lock_user
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.lore.services import erase_mentions
from campaigns.members.selectors import is_last_referee
from campaigns.models import Campaign, Role, ScenePost
from campaigns.notes.services import erase_name_from_notes
from campaigns.notices.models import NAMING_A_USER, Notice
from campaigns.pictures.models import Picture
from campaigns.pictures.services import erase_unused_pictures
from campaigns.prose.mentions import mention_pattern
from campaigns.prose.secrets import without_name
from campaigns.scenes.services.changes import mark_scene_changed
from campaigns.scenes.services.erasure import erase_from_scenes
from campaigns.threads.erasure import erase_name_from_posts, erase_secrets_of
from combat.models import Combatant, Fight, Post
from combat.services.revisions import mark_changed
from palestra.arena.services.erasure import erase_from_arena
from palestra.leaving.services import archive_campaign, leave_campaign
from palestra.operator.log import erase_from_log
from palestra.reports.services import erase_from_reports
from warriors.checks.services.dice import erase_secret_dice

ERASED_MENTION = "@…"
KINDS_NAMING_A_USER = NAMING_A_USER


def needing_a_referee(user: User) -> list[Campaign]:
    """Return the unarchived campaigns whose other members would have no referee without this user."""
    memberships = user.memberships.filter(role=Role.REFEREE, campaign__archived=False).select_related(
        "campaign"
    )
    return [
        member.campaign
        for member in memberships
        if is_last_referee(member) and member.campaign.members.count() > 1
    ]


@transaction.atomic
def delete_account(*, user: User, password: str) -> None:
    if not user.check_password(password):
        raise ValidationError({"password": _("That is not your password.")})
    lock_user(user)
    # The user may have posted in a campaign and then left it.
    posted_in = Post.objects.filter(Q(author=user) | Q(private_to=user)).values("fight__campaign")
    joined = user.memberships.values("campaign")
    spoke_in = ScenePost.objects.filter(author=user).values("campaign")
    touched = Q(pk__in=joined) | Q(pk__in=posted_in) | Q(pk__in=spoke_in)
    touched |= Q(pk__in=Picture.objects.filter(uploader=user).values("campaign"))
    for campaign in Campaign.objects.filter(touched).order_by("pk"):
        lock_campaign(campaign)
    campaigns = list(Campaign.objects.filter(members__user=user, practice=False).order_by("pk"))
    if needing_a_referee(user):
        message = _("A campaign needs a referee. Make someone else a referee first, or archive it.")
        raise ValidationError(message, code="last_referee")
    for campaign in campaigns:
        if not (campaign.archived or campaign.arena) and campaign.members.count() == 1:
            archive_campaign(user=user, campaign=campaign)
        leave_campaign(user=user, campaign=campaign)
    Campaign.objects.filter(practice=True, members__user=user).delete()
    erase_from_arena(user)
    _erase_from_fights(user)
    erase_secret_dice(user)
    erase_from_scenes(user)
    erase_secrets_of(user)
    erase_unused_pictures(user)
    erase_from_log(user)
    _erase_name(user)
    User.objects.filter(pk=user.pk).delete()
    # Any campaign's file may name him, if only in a mention.
    remake_files(Campaign.objects.all())


def _erase_from_fights(user: User) -> None:
    posts = Post.objects.filter(Q(author=user) | Q(private_to=user))
    mark_changed(*Fight.objects.filter(pk__in=posts.values("fight")).only("revision"))
    private = posts.filter(private=True)
    Notice.objects.filter(topic__in=[f"post:{pk}" for pk in private.values_list("pk", flat=True)]).delete()
    private.delete()
    for fight, number in user.combats.values_list("fight", "number"):
        for post in Post.objects.filter(fight=fight).exclude(fallbacks=[]):
            post.fallbacks = [fallback for fallback in post.fallbacks if fallback[0] != number]
            post.save(update_fields=["fallbacks"])
    user.combats.update(preferences={}, orders=[], queued=None, queued_text="", queued_readers=None)


def _erase_name(user: User) -> None:
    """Erase the name from other people's notices, and from the posts and remarks that mention it."""
    name = user.username
    # Matched here, because what PostgreSQL takes for a letter, or for a capital, depends on its locale.
    mention = mention_pattern(
        User.objects.filter(username__istartswith=name).values_list("username", flat=True)
    )

    def erased(text: str) -> str:
        return mention.sub(
            lambda found: ERASED_MENTION if (found[1] or "").casefold() == name.casefold() else found[0], text
        )

    Notice.objects.filter(kind__in=KINDS_NAMING_A_USER, data__name=name).delete()
    erase_mentions(erased)
    # The others may still announce someone's turn, so they lose only the quote.
    speaker = f"{name}: "
    quoting = Notice.objects.filter(Q(data__quote__icontains="@") | Q(data__quote__startswith=speaker))
    for pk, data in list(quoting.values_list("pk", "data")):
        if data["quote"].startswith(speaker) or erased(data["quote"]) != data["quote"]:
            Notice.objects.filter(pk=pk).update(data=data | {"quote": ""})
    naming = erase_name_from_posts(user, erased)
    # After the commit, since these posts may be in campaigns that are not locked.
    transaction.on_commit(lambda: _mark_threads_changed(naming[Post], naming[ScenePost]))
    erase_name_from_notes(erased)
    erase_from_reports(user, erased)
    for fighter in Combatant.objects.exclude(queued_text=""):
        places = [place for place, named in enumerate(fighter.queued_readers or []) if user.pk in named]
        text = without_name(fighter.queued_text, name, places) if places else fighter.queued_text
        if erased(text) != fighter.queued_text:
            Combatant.objects.filter(pk=fighter.pk, queued_text=fighter.queued_text).update(
                queued_text=erased(text)
            )


def _mark_threads_changed(fight_posts: list[int], scene_posts: list[int]) -> None:
    mark_changed(*Fight.objects.filter(posts__in=fight_posts).distinct().only("revision"))
    for post in ScenePost.objects.filter(pk__in=scene_posts).select_related("scene"):
        mark_scene_changed(post.scene, post)
