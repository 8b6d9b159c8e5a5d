from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.notices.services.webhook_delivery import post_due
from campaigns.notices.services.webhooks import add_webhook
from campaigns.talk.services import post_remark
from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.refereeing.services.annulment import annul
from palestra.leaving.services import archive_campaign
from tests.combat.duels import words
from tests.combat.exports.sample_fights import finish
from tests.jobs import when_ready

INSULT = "scoundrel"
MARK = "These words were hidden"


def hide(post):
    call_command("hide", "https://arena.example.org" + post.get_absolute_url())


def stored():
    dump = StringIO()
    call_command("dumpdata", stdout=dump)
    return dump.getvalue()


def read(response):
    assert response.status_code == 200
    body = response.getvalue()
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")


def insulting_turn(duel):
    duel.decide(duel.ana, text=f"You {INSULT}, @{duel.ben}!")
    return duel.fight.posts.get(text__contains=INSULT)


def test_the_words_go_from_everywhere_that_showed_them(duel):
    post = insulting_turn(duel.start())
    places = [
        duel.url,
        reverse("replay", args=[duel.fight.pk]) + f"?post={post.number}",
        reverse("export_fight", args=[duel.fight.pk]),
        reverse("fight_for_forum", args=[duel.fight.pk]),
        reverse("inbox"),
        reverse("feed", args=[subscription_of(duel.ben).feed_token]),
    ]

    def showing():
        pages = [duel.get(duel.ben, place) for place in places]
        pages.append(
            when_ready(lambda: duel.get(duel.referee, reverse("campaign_zip", args=[duel.campaign.pk])))
        )
        return [INSULT in read(page) for page in pages]

    assert showing() == [True] * 7
    before, revision = duel.trace, duel.now.revision

    hide(post)

    assert showing() == [False] * 7
    assert INSULT not in stored()
    assert MARK in words(duel.get(None))
    assert duel.trace == before
    assert duel.now.revision > revision


def test_mail_and_webhooks_that_were_owed_go_out_without_them(duel, post_office, channel, clock):
    add_webhook(user=duel.referee, campaign=duel.campaign, name="#arena", url=channel.url, language="en")
    post = insulting_turn(duel.start())
    post_story(user=duel.ana, fight=duel.fight, text="A fair word")

    hide(post)
    clock.shift(3600)
    send_mail_due()
    post_due()

    assert post_office.to(duel.ben)
    assert "A fair word" in channel.text
    assert post.get_absolute_url() in channel.text
    assert INSULT not in channel.text + "".join(letter.get_content() for letter in post_office.letters)


def test_its_author_cannot_put_them_back(duel):
    post = insulting_turn(duel.start())
    edit = reverse("edit_post", args=[duel.fight.pk, post.pk])

    hide(post)

    assert edit not in words(duel.get(duel.ana))
    assert duel.post(duel.ana, edit, text=INSULT).status_code == 403
    with pytest.raises(PermissionDenied):
        edit_post(user=duel.ana, post=post, text=INSULT)


def test_the_reason_for_an_annulment_goes_from_the_sheets_even_in_an_archived_campaign(duel):
    annul(user=duel.referee, fight=finish(duel.start(round_limit=1)).fight, reason=INSULT)
    archive_campaign(user=duel.referee, campaign=duel.campaign)
    assert INSULT in words(duel.get(None, duel.red.get_absolute_url()))

    hide(duel.fight.posts.get(text=INSULT))

    assert INSULT not in stored()


def test_another_annulment_with_the_same_reason_keeps_it(duel):
    fights = [finish(duel.start(round_limit=1)).fight for _ in range(2)]
    for fight in reversed(fights):
        annul(user=duel.referee, fight=fight, reason="Wrong weapon")

    hide(fights[0].posts.get(text="Wrong weapon"))

    notes = dict(duel.red.history.filter(kind="annulled").values_list("fight_id", "note"))
    assert notes == {fights[0].pk: "", fights[1].pk: "Wrong weapon"}


def test_a_side_post_and_a_remark_are_hidden_too(duel):
    text, talk = f"@{duel.ben} is a {INSULT}", reverse("talk", args=[duel.campaign.pk])
    aside = post_aside(user=duel.ana, fight=duel.start().fight, text=text)
    remark = post_remark(user=duel.ana, campaign=duel.campaign, text=text)
    assert f'href="{talk}?remark={remark.pk}#remark-{remark.pk}"' in words(duel.get(None, talk))

    hide(aside)
    call_command("hide", f"{talk}#remark-{remark.pk}")

    assert INSULT not in stored()
    assert MARK in words(duel.get(None, talk))


@pytest.mark.parametrize("link", ["7", "/fights/{}/", "/fights/{}/#post-99", "/campaigns/1/#remark-99"])
def test_a_link_to_no_post_hides_nothing(duel, link):
    insulting_turn(duel.start())

    with pytest.raises(CommandError, match="No post or remark"):
        call_command("hide", link.format(duel.fight.pk))
    assert INSULT in words(duel.get(None))
