"""Whom a picture's address answers."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.access.seats import seat_of
from campaigns.lore import services as lore
from campaigns.models import Campaign
from campaigns.pictures.services import set_banner
from campaigns.scenes.selectors.access import visible_scene
from campaigns.scenes.services.posts import edit_post, remove_post
from campaigns.scenes.shown_posts import quotation_of
from campaigns.talk.services import post_remark
from combat.fights.services.posts import post_aside, post_story
from palestra.exports.offline_zip import build_zip
from tests.campaigns.pictures.uploads import EVERYONE, seen_by, upload


def test_it_is_its_uploaders_until_it_is_posted_and_again_once_the_post_is_removed(tavern):
    picture = upload(tavern, tavern.ana)
    assert seen_by(tavern, picture) == {"ana"}
    post = tavern.say(tavern.ana, picture.markup)
    assert seen_by(tavern, picture) == EVERYONE
    Campaign.objects.update(public=False)
    assert seen_by(tavern, picture) == EVERYONE - {"stranger"}
    remove_post(user=tavern.ana, post=post)
    assert seen_by(tavern, picture) == {"ana"}


def test_in_talk(tavern):
    picture = upload(tavern, tavern.spectator)
    post_remark(user=tavern.spectator, campaign=tavern.campaign, text=picture.markup)
    assert seen_by(tavern, picture) == EVERYONE


def test_in_a_secret_part_until_an_edit_takes_it_out(tavern):
    picture = upload(tavern, tavern.ana)
    post = tavern.say(tavern.ana, f"Look. [private=carla]{picture.markup}[/private]")
    assert seen_by(tavern, picture) == {"ana", "carla", "referee"}
    edit_post(user=tavern.ana, post=post, text=picture.markup)
    assert seen_by(tavern, picture) == EVERYONE


def test_in_a_private_post(tavern):
    picture = upload(tavern, tavern.referee)
    tavern.say(tavern.referee, picture.markup, readers=[tavern.ben.pk])
    assert seen_by(tavern, picture) == {"ben", "referee"}


def test_in_a_scene_for_its_cast(tavern):
    posted, heading = upload(tavern, tavern.referee), upload(tavern, tavern.referee)
    cellar = tavern.open("The cellar", tavern.red)
    tavern.say(tavern.referee, posted.markup, cellar)
    set_banner(user=tavern.referee, campaign=tavern.campaign, picture=heading, scene=cellar)
    assert seen_by(tavern, posted) == seen_by(tavern, heading) == {"ana", "referee"}


def test_in_a_fight(tavern):
    fight = tavern.start().fight
    told, asked, secret = (upload(tavern, tavern.ana) for _ in range(3))
    post_story(user=tavern.ana, fight=fight, text=f"{told.markup} [private=carla]{secret.markup}[/private]")
    post_aside(user=tavern.ana, fight=fight, text=asked.markup, private_to=tavern.ana)
    assert seen_by(tavern, told) == EVERYONE
    assert seen_by(tavern, asked) == {"ana", "referee"}
    assert seen_by(tavern, secret) == {"ana", "carla", "referee"}


def test_a_confidant_cannot_publish_it_nor_have_the_referee_do_so_unawares(tavern):
    referee, carla, campaign = tavern.referee, tavern.carla, tavern.campaign
    picture = upload(tavern, referee)
    tavern.say(referee, picture.markup, readers=[carla.pk])
    pasted = tavern.say(carla, picture.markup)
    tavern.say(referee, quotation_of(visible_scene(referee, tavern.scene), pasted.pk))
    lore.let_players_edit(user=referee, campaign=campaign, allowed=True)
    page = lore.create_page(user=carla, campaign=campaign, title="Maps", text=picture.markup)
    first = page.revisions.get()
    lore.edit_page(user=referee, page=page, base=first.pk, title="Maps", text=f"{picture.markup} Tidied.")
    lore.restore_revision(user=referee, revision=first, base=page.revisions.latest("pk").pk)
    own = tavern.open("Mine")
    own.opener = carla
    own.save()
    with pytest.raises(PermissionDenied):
        set_banner(user=carla, campaign=campaign, picture=picture, scene=own)
    assert seen_by(tavern, picture) == {"carla", "referee"}


def test_a_referee_can_publish_what_he_was_shown_and_nothing_else(tavern):
    shown, unposted = upload(tavern, tavern.ana), upload(tavern, tavern.ana)
    tavern.say(tavern.ana, shown.markup, private=True)
    tavern.say(tavern.referee, shown.markup + unposted.markup)
    assert (seen_by(tavern, shown), seen_by(tavern, unposted)) == (EVERYONE, {"ana"})


def test_revealing_a_page_shows_its_pictures_and_not_those_of_its_drafts(tavern):
    referee = tavern.referee
    kept, dropped = upload(tavern, referee), upload(tavern, referee)
    text = kept.markup + dropped.markup
    page = lore.create_page(user=referee, campaign=tavern.campaign, title="Map", text=text, secret=True)
    lore.edit_page(user=referee, page=page, base=page.revisions.get().pk, title="Map", text=kept.markup)
    assert seen_by(tavern, kept) == {"referee"}
    lore.set_secret(user=referee, page=page, secret=False)
    lore.let_players_edit(user=referee, campaign=tavern.campaign, allowed=True)
    lore.edit_page(user=tavern.ana, page=page, base=page.revisions.latest("pk").pk, title="Map", text=text)
    assert (seen_by(tavern, kept), seen_by(tavern, dropped)) == (EVERYONE, {"referee"})


def test_the_zip_has_the_pages_and_pictures_that_its_reader_may_see(tavern):
    referee, campaign = tavern.referee, tavern.campaign
    shown, secret, header = (upload(tavern, referee, alt='A "map" <b>') for _ in range(3))
    set_banner(user=referee, campaign=campaign, picture=header, scene=tavern.scene)
    lore.let_players_edit(user=referee, campaign=campaign, allowed=True)
    lore.create_page(user=referee, campaign=campaign, title="Plot", text=f"MARK {secret.markup}", secret=True)
    port = lore.create_page(user=referee, campaign=campaign, title="Port", text=shown.markup)
    text = f"[[Port]] [[Plot]] {secret.markup}"
    index = lore.create_page(user=tavern.ana, campaign=campaign, title="Index", text=text)
    with build_zip(tavern.ben, seat_of(tavern.ben, campaign)) as file:
        archive = ZipFile(BytesIO(file.read()))
    pictures = {name for name in archive.namelist() if name.startswith("pictures/")}
    assert pictures == {f"pictures/{shown.key}.webp", f"pictures/{header.key}.webp"}
    assert f'src="pictures/{shown.key}.webp"' in archive.read(f"lore-{port.pk}.html").decode()
    linking = archive.read(f"lore-{index.pk}.html").decode()
    assert f'href="lore-{port.pk}.html"' in linking
    assert "<b>" not in linking
    assert not any(b"MARK" in archive.read(name) for name in archive.namelist() if "static/" not in name)
