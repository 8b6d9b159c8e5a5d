import json
import posixpath
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile

from campaigns.notes.services import save_note
from tests.campaigns.scenes.tavern import Tavern
from tests.combat.exports.sample_fights import MARKER, SECRETS, begin_fight, undone
from tests.factories import UserFactory
from tests.jobs import when_ready

pytestmark = pytest.mark.django_db


def unzipped(duel, user):
    reply = when_ready(lambda: duel.get(user, f"/campaigns/{duel.campaign.pk}/export.zip"))
    archive = ZipFile(BytesIO(reply.getvalue()))
    return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def test_every_link_and_style_is_inside_it(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    duel = undone()
    duel.red.refresh_from_db()
    duel.red.portrait.save("face.webp", ContentFile(b"face"))
    for name in ("Íñigo", "李慕白", "¡¡!!"):
        duel.warrior(name)
    files = unzipped(duel, duel.ben)
    assert all(name in files["index.html"] for name in ("Íñigo", "李慕白", "¡¡!!"))
    assert files[f"portraits/{duel.red.pk}.webp"] == "face"
    assert json.loads(files[f"data/fight-{duel.fight.pk}.json"]) == duel.get(duel.ben, "export.json").json()
    assert f'href="warrior-{duel.red.pk}.html"' in files[f"fight-{duel.fight.pk}.html"]
    for name, content in files.items():
        for target in re.findall(r'(?:href=|src=|action=|url\()"(?!data:)([^"#]+)', content):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) in files, name


def test_it_holds_only_what_the_viewer_may_see():
    duel = begin_fight()
    duel.fight.combatants.update(**SECRETS)
    token = duel.campaign.invitations.create(role="referee").token
    rivals, referees = ("".join(unzipped(duel, user).values()) for user in (duel.ben, duel.referee))
    assert MARKER not in rivals
    assert referees.count(MARKER) == 2
    assert all(secret not in referees for secret in (duel.fight.seed, token, duel.ana.email))


def test_it_has_the_readers_scenes_with_their_cards_and_his_notes():
    inn = Tavern()
    inn.open("The cellar", inn.blue)
    inn.say(inn.ana, "Up I go. [private=carla]Hold the rope[/private] [dice=Climb]2d6[/dice]")
    save_note(user=inn.carla, campaign=inn.campaign, text="Buy rope")
    files, name = unzipped(inn, inn.carla), f"scene-{inn.scene.pk}"
    assert re.findall(r'href="(scene-\d+|notes).html"', files["index.html"]) == [name, "notes"]
    assert all(said in files[f"{name}.html"] for said in ("Up I go.", "Hold the rope", "Climb"))
    assert "post-menu" not in files[f"{name}.html"]
    [post] = json.loads(files[f"data/{name}.json"])["posts"]
    assert post["cards"][0].startswith("Climb 2d6")
    assert "Buy rope" in files["notes.html"]


@pytest.mark.parametrize(("public", "status"), [(True, 403), (False, 404)])
def test_it_is_for_members_only(public, status):
    duel = begin_fight(public=public)
    address = f"/campaigns/{duel.campaign.pk}/export.zip"
    assert duel.get(UserFactory(), address).status_code == status
    assert duel.get(None, address).url.startswith("/accounts/login/")
