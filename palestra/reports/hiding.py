"""Hides a post, a picture or a lore page, for a referee or the operator.

Its quotations go too, so no reader has to check a flag.
"""

import re

from django.db import transaction

from campaigns.access.locks import lock_for_management
from campaigns.jobs.services import remake_files
from campaigns.lore.models import LorePage, Revision
from campaigns.lore.services import erase_page, erase_revision
from campaigns.models import ScenePost
from campaigns.notices.models import Dispatch, Notice
from campaigns.pictures.models import Picture
from campaigns.pictures.services import erase_picture
from campaigns.scenes.services.posts import erase_words
from combat.models import Post
from combat.services.notices import announce_edit
from combat.services.revisions import mark_changed
from warriors.models import Change

QUOTATION = re.compile(r"^> .*\n", re.MULTILINE)


@transaction.atomic
def hide_post(*, post: Post) -> None:
    """Erase a post's text and keep its events. This works in an archived campaign too."""
    lock_for_management(post.fight.campaign)
    mark_changed(post.fight)
    remake_files([post.fight.campaign])
    post = Post.objects.get(pk=post.pk)
    # The reason for an annulment is copied to its warriors' histories.
    fighters = post.fight.combatants.values("warrior")
    annulments = Change.objects.filter(warrior__in=fighters, kind=Change.Kind.ANNULLED)
    annulments.filter(fight_id=post.fight_id, post_number=post.number).update(note="")
    post.clear_words()
    post.hidden = True
    post.save()
    post.rolls.update(label="")
    # A superseded notice may quote an earlier wording, so all of the fight's quotations go.
    for notice in Notice.objects.filter(topic__in=[f"fight:{post.fight_id}", f"result:{post.fight_id}"]):
        Notice.objects.filter(pk=notice.pk).update(data=notice.data | {"quote": ""})
    Notice.objects.filter(topic__in=[f"post:{post.pk}", f"whisper:{post.pk}"]).delete()
    announce_edit(post)
    for dispatch in Dispatch.objects.filter(topic=f"fight:{post.fight_id}", post_number=post.number):
        Dispatch.objects.filter(pk=dispatch.pk).update(content=QUOTATION.sub("", dispatch.content))


@transaction.atomic
def hide_remark(*, remark: ScenePost) -> None:
    """Erase the words of a post in talk or any other scene, and its cards' labels. The rolls stay."""
    lock_for_management(remark.campaign)
    erase_words(remark, hidden=True)
    remark.rolls.update(label="")
    attempts = [f"attempt:{pk}" for pk in remark.attempts.values_list("pk", flat=True)]
    Notice.objects.filter(topic__in=[f"check:{remark.pk}", *attempts]).delete()
    remark.attempts.update(label="", name="")


@transaction.atomic
def hide_picture(*, picture: Picture) -> None:
    lock_for_management(picture.campaign)
    erase_picture(picture)


@transaction.atomic
def hide_lore(*, page: LorePage, revision: Revision | None = None) -> None:
    """Erase the words of one revision or, with none, delete the page and its history."""
    lock_for_management(page.campaign)
    if revision:
        erase_revision(revision)
    else:
        erase_page(page)
