"""A fight page drawn with the cache is the page that would be drawn without it."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.web.fragments import fragment_cache
from combat.models import Post
from palestra.reports.hiding import hide_post
from tests.combat.duels import HIT, words


def pages(duel, *, cache):
    """As each kind of reader sees it, without the tokens that differ on every page."""
    found = []
    for user in (duel.ana, duel.ben, duel.referee, None):
        if not cache:
            fragment_cache().clear()
        found.append(re.sub(r'token" value="\w+', "", duel.get(user, "?post=1").content.decode()))
    return found


def turn(duel):
    return duel.fight.posts.get(author=duel.ana, kind=Post.Kind.PLAY, text__contains="lunge")


def set_on_everyone(**values):
    return lambda duel: User.objects.update(**values)


CHANGES = {
    "turn": lambda duel: duel.decide(duel.ben),
    "edit": lambda duel: duel.post(duel.ana, f"posts/{turn(duel).pk}/edit/", text="I feint"),
    "hiding": lambda duel: hide_post(post=turn(duel)),
    "erased author": lambda duel: Post.objects.filter(author=duel.ana).update(author=None),
    "renamed user": lambda duel: User.objects.filter(pk=duel.ana.pk).update(username="anastasia"),
    "renamed fighter": lambda duel: duel.fight.combatants.filter(number=0).update(name="Aulus the Bold"),
    "renamed campaign": lambda duel: Campaign.objects.update(name="New sand"),
    "archiving": lambda duel: Campaign.objects.update(archived=True),
    "preferences": lambda duel: duel.prefer(0, reaction="dodge"),
    "language": set_on_everyone(language="es"),
    "time zone": set_on_everyone(time_zone="Asia/Tokyo"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_to_every_reader(duel, change):
    duel.decide(duel.ana, text="I lunge")
    duel.post(duel.ana, "aside/", text="May I?", private="on")
    before = pages(duel, cache=True)

    CHANGES[change](duel)

    after = pages(duel, cache=True)
    assert after != before
    assert after == pages(duel, cache=False)


def test_the_campaigns_bar_links_to_styles_as_soon_as_martial_arts_are_on(duel):
    styles, armoury = (reverse(name, args=[duel.campaign.pk]) for name in ("styles", "armoury"))
    assert f'href="{styles}"' not in duel.get(duel.ana, armoury).text
    Campaign.objects.update(house_rules={"martial_arts": True})
    assert f'href="{styles}"' in duel.get(duel.ana, armoury).text


def test_a_voided_post_follows_the_words_and_the_author_of_the_post_that_voided_it(duel):
    duel.decide(duel.ana, text="I lunge")
    duel.post(duel.ben, "story/", text="First reason")
    voider = Post.objects.filter(text="First reason")
    Post.objects.filter(pk=turn(duel).pk).update(voided_by=voider.get())
    assert words(duel.get(None)).count("First reason") == 2

    voider.update(text="Second reason")
    assert words(duel.get(None)).count("Second reason") == 2
    User.objects.filter(pk=duel.ben.pk).update(username="benedict")
    assert "Voided by benedict" in words(duel.get(None))


def test_a_restored_database_that_plays_on_differently_shows_its_own_posts(duel, dice):
    pages(duel, cache=True)
    with transaction.atomic():
        dice["attack"] = [HIT + 30]
        duel.decide(duel.ana)
        lost = pages(duel, cache=True)
        transaction.set_rollback(True)
    duel.decide(duel.ana)

    after = pages(duel, cache=True)
    assert (f"<b>{HIT + 30}</b>" in lost[0], f"<b>{HIT + 30}</b>" in after[0]) == (True, False)
    assert after == pages(duel, cache=False)
