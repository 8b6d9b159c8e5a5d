"""`palestra hide`: erases the text of a post or a remark."""

import re
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.lore.models import LorePage, Revision
from campaigns.models import Remark, ScenePost
from campaigns.pictures.models import Picture
from combat.models import Post
from palestra.operator.log import record
from palestra.operator.models import MAX_NOTE, Act
from palestra.reports.hiding import hide_lore, hide_picture, hide_post, hide_remark

POST = re.compile(r"/fights/(\d{1,18})/.*#(post|side|whisper)-(\d{1,9})$")
REMARK = re.compile(r"/campaigns/(\d{1,18})/.*#remark-(\d{1,18})$")
SCENE_POST = re.compile(r"/scenes/(\d{1,18})/.*#post-(\d{1,18})$")
PICTURE = re.compile(r"/pictures/([0-9a-fx-]+)/(?:small/)?$")
LORE_PAGE = re.compile(r"/lore/(\d{1,18})/$")
REVISION = re.compile(r"/lore/\d+/history/(\d{1,18})/$")


class Command(BaseCommand):
    help = "Erase a post's prose, a remark, a picture, or a lore page or version. Dice and results stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", help="The link on its date, in quotes.")

    def handle(self, *args: Any, **options: Any) -> None:
        self._hide(options["link"].strip())
        record(None, Act.HIDE, note=options["link"].strip()[:MAX_NOTE])

    def _hide(self, link: str) -> None:
        if found := POST.search(link):
            which = {"number" if found[2] == "post" else "pk": found[3]}
            if post := Post.objects.filter(fight=int(found[1]), **which).first():
                hide_post(post=post)
                return self.stdout.write(f"The words of {post.author or 'that post'} are hidden.")
        found = REMARK.search(link)
        if found and (remark := Remark.objects.filter(campaign=int(found[1]), pk=int(found[2])).first()):
            hide_remark(remark=remark)
            return self.stdout.write(f"The words of {remark.author} are hidden.")
        found = SCENE_POST.search(link)
        if found and (said := ScenePost.objects.filter(scene=int(found[1]), pk=int(found[2])).first()):
            hide_remark(remark=said)
            return self.stdout.write(f"The words of {said.author or 'that post'} are hidden.")
        if (found := PICTURE.search(link)) and (picture := Picture.objects.filter(key=found[1]).first()):
            hide_picture(picture=picture)
            return self.stdout.write("The picture is deleted.")
        if (found := LORE_PAGE.search(link)) and (page := LorePage.objects.filter(pk=int(found[1])).first()):
            hide_lore(page=page)
            return self.stdout.write("The page and its history are deleted.")
        if (found := REVISION.search(link)) and (old := Revision.objects.filter(pk=int(found[1])).first()):
            hide_lore(page=old.page, revision=old)
            return self.stdout.write("The words of that version are hidden.")
        raise CommandError(
            "No post or remark has that link. Copy the one on its date, with the part after #."
        )
