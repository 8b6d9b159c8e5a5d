"""Every kind of secret, looked for by every road as every role. A new row in the table is a new road."""

import re
from collections import defaultdict
from datetime import timedelta
from functools import reduce
from io import BytesIO
from operator import attrgetter
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from django.db.models import Model, Q
from django.test import Client, override_settings
from django.urls import reverse
from django.utils import timezone

from campaigns.notices.models import Notice
from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.webhook_delivery import post_due
from combat.fights.services.posts import post_aside, post_story
from tests.campaigns.notices.conftest import _only_our_own_servers, channel, open_channel, post_office  # noqa: F401
from tests.combat.duels import script_dice
from tests.every_address.api_table import API
from tests.every_address.planting import COMMON_WORD, READERS, SecretWorld
from tests.every_address.table import TABLE
from tests.every_address.world import WEBHOOK_HOST
from tests.palestra.api.calling import token_for

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

POLL = "revision=0&asking=none&after=0"
# What else an address can be asked. `{pk}` and `{number}` are those of the post that has the secret.
QUERIES = {
    "scene": ("post={pk}", "quote={pk}", POLL),
    "talk": ("remark={pk}", "quote={pk}", POLL),
    "fight": ("side=all&post=1", POLL),
    "api:list_fight_posts": ("limit=100", "thread=side"),
    "replay": ("post={number}",),
    "search": [f"q={word}&campaign={{campaign}}" for word in (COMMON_WORD, "hail", "garde", "grins")],
}
# Each of these ends or changes the visit, and shows no prose.
NOT_READ = ("account_logout",)


@pytest.fixture(scope="module")
def unplanted(django_db_setup, django_db_blocker):
    with (
        django_db_blocker.unblock(),
        pytest.MonkeyPatch.context() as patch,
        override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST]),
        transaction.atomic(),
    ):
        yield SecretWorld(script_dice(patch))
        transaction.set_rollback(True)


@pytest.fixture
def world(unplanted):
    unplanted.allowed, unplanted.hiding_places = {}, []
    return unplanted


def browser_of(world, role):
    """It has a token too, for the API's roads."""
    client = Client(headers={"accept-language": "en"})
    if user := getattr(world, role):
        client.force_login(user)
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token_for(user, may_play=False)}"
    return client


def path_with(world, address, rows):
    """The address's path, with these rows in place of the table's own of the same model."""
    by_model, arguments = {row._meta.concrete_model: row for row in rows}, []
    for word in address.of.split():
        if not word[0].isalpha():
            arguments.append(word.strip("'"))
            continue
        name, *columns = word.split(".")
        thing = attrgetter(name)(world)
        if isinstance(thing, Model):
            thing = by_model.get(thing._meta.concrete_model, thing)
        thing = reduce(getattr, columns, thing)
        arguments.append(getattr(thing, "pk", thing))
    return reverse(address.name, args=arguments)


def roads(world, role, only=None):
    own, found = world.own_things.get(role, ()), {}
    for address in (*TABLE, *API):
        if address.get[-1] == "." or address.name in NOT_READ or (only and address.name not in only):
            continue
        # Whoever has the token of another's feed is that person.
        if "subscription" in address.of and not own:
            continue
        for rows in ((), *world.hiding_places):
            path = path_with(world, address, (*own, *rows))
            post = next((row for row in rows if hasattr(row, "secret_readers")), None)
            facts = {
                "pk": post and post.pk,
                "number": getattr(post, "number", None),
                "campaign": world.campaign.pk,
            }
            for query in ("", *QUERIES.get(address.name, ())):
                if not any(f"{{{name}}}" in query and not value for name, value in facts.items()):
                    found[f"{path}?{query.format(**facts)}"] = None
    return list(found)


def everything_in(reply, path):
    content = reply.getvalue()
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        content = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    text = f"{reply.headers} {content.decode(errors='replace')}"
    if reply.status_code == 200:
        return text + path * reply["Content-Type"].startswith("image/")
    # A refusal may repeat the address that was asked for.
    return reduce(
        lambda rest, piece: rest.replace(piece, ""), re.findall(r"\w{12,}", urlsplit(path).path), text
    )


def walk(world, only=None):
    """By marker and role, the first road that showed it."""
    seen = defaultdict(dict)
    for role in READERS:
        client = browser_of(world, role)
        for path in roads(world, role, only):
            reply = client.get(path, headers={"HX-Request": "true"} if POLL in path else {})
            assert reply.status_code != 429, path
            text = everything_in(reply, path)
            for marker in world.allowed:
                if marker in text:
                    seen[marker].setdefault(role, path)
    return seen


def leaks(world, seen):
    return {
        (marker, role): path
        for marker, roles in seen.items()
        for role, path in roles.items()
        if role not in world.allowed[marker]
    }


@pytest.mark.any_database
def test_a_secret_reaches_its_readers_and_nobody_else(world, post_office, channel):  # noqa: F811
    world.campaign.webhooks.create(name="#secrets", url=channel.url, language="en")
    Notice.objects.update(mail_due=None)
    world.plant()

    Notice.objects.exclude(mail_due=None).update(mail_due=timezone.now() - timedelta(minutes=1))
    send_mail_due()
    post_due()
    seen = walk(world)
    for role in READERS[:-1]:
        mail = " ".join(
            f"{one['Subject']} {one.get_content()}" for one in post_office.to(getattr(world, role))
        )
        for marker in filter(mail.__contains__, world.allowed):
            seen[marker].setdefault(role, "mail")

    assert leaks(world, seen) == {}
    assert {marker: set(seen[marker]) for marker in world.allowed} == world.allowed
    assert f"{world.owner} sent you a secret" in post_office.subjects(world.player)
    assert "En garde!" in channel.text
    assert not [marker for marker in world.allowed if marker in channel.text]


def test_a_whole_secret_post_leaves_no_mark_count_or_gap(world, time_machine):
    time_machine.move_to(timezone.now() + timedelta(hours=1), tick=False)
    pages = ["/", "/notices/", world.campaign.get_absolute_url(), reverse("scenes", args=[world.campaign.pk])]
    pages += [world.scene.get_absolute_url(), world.live.get_absolute_url()]
    pages += [reverse("fights", args=[world.campaign.pk]), f"/search/?q={COMMON_WORD}"]
    client = browser_of(world, "latecomer")

    def shown():
        return [
            BeautifulSoup(client.get(path).text, "html.parser").get_text(" ", strip=True) for path in pages
        ]

    # The first visit moves his bookmarks.
    shown()
    before = shown()
    world.say(world.secret("whole", set()))
    for service in (post_story, post_aside):
        service(user=world.owner, fight=world.live, text=world.secret("whisper", set()))
    assert shown() == before


def test_the_walk_finds_a_leak(world, monkeypatch):
    monkeypatch.setattr("combat.selectors.fights.text_for", lambda post, *reader: post.typed)
    monkeypatch.setattr("campaigns.scenes.selectors.access.open_to", lambda model, user_id: Q())
    monkeypatch.setattr("campaigns.pictures.selectors.may_see", lambda *who: True)
    world.plant()
    found = leaks(world, walk(world, only=("export_fight", "job_file", "picture")))
    assert "export.json" in found["markerturnx", "anonymous"]
    assert ("markerwholex", "spectator") in found
    assert any(path.startswith("/pictures/") for path in found.values())


def test_the_walk_finds_a_leak_in_the_api(world, monkeypatch):
    monkeypatch.setattr("combat.selectors.fights.text_for", lambda post, *reader: post.typed)
    monkeypatch.setattr("campaigns.scenes.selectors.access.open_to", lambda model, user_id: Q())
    world.plant()
    found = leaks(world, walk(world, only=("api:list_fight_posts", "api:list_scene_posts")))
    assert found["markerturnx", "spectator"].startswith("/api/v1/fights/")
    assert found["markerwholex", "spectator"].startswith("/api/v1/scenes/")
