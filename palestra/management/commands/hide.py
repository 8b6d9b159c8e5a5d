"""`palestra hide`: erases the text of a post or a remark."""

import re
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.models import Remark, ScenePost
from combat.models import Post
from palestra.operator.hiding import hide_post, hide_remark

POST = re.compile(r"/fights/(\d{1,18})/.*#(post|side|whisper)-(\d{1,9})$")
REMARK = re.compile(r"/campaigns/(\d{1,18})/.*#remark-(\d{1,18})$")
SCENE_POST = re.compile(r"/scenes/(\d{1,18})/.*#post-(\d{1,18})$")


class Command(BaseCommand):
    help = "Erase the prose of a post, or a remark in a campaign's talk, for good. Dice and results stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", help="The link on its date, in quotes.")

    def handle(self, *args: Any, **options: Any) -> None:
        link = options["link"].strip()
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
        raise CommandError(
            "No post or remark has that link. Copy the one on its date, with the part after #."
        )
