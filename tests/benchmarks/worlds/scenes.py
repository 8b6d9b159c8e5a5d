"""Sites with long scenes."""

import random

from django.db import connection

from campaigns.models import ScenePost
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from combat.fights.services.posts import post_story
from palestra.search.services import catch_up
from tests.benchmarks.browser import PROSE
from tests.benchmarks.worlds.copying import cloned
from tests.benchmarks.worlds.world import World


def scenes():
    """Scenes of several lengths, in which two warriors and the narrator speak in turn."""
    world = World()
    cast = [world.warrior(), world.warrior()]
    voices = [(one.owner, {"voice": "warrior", "warrior_id": one.pk}) for one in cast]
    voices.append((world.referee, {"voice": "narrator"}))
    made = {"session": world.sessions[cast[0].owner_id]}
    for length in (15, 50, 5000):
        scene = open_scene(
            user=world.referee, campaign=world.campaign, title="An inn", cast=[one.pk for one in cast]
        )
        posts = [post_in_scene(user=user, scene=scene, text=PROSE, **voice) for user, voice in voices]
        ScenePost.objects.bulk_create(
            cloned(posts[n % 3], text=f"{PROSE}({length}, {n})") for n in range(3, length)
        )
        made[length] = scene.get_absolute_url()
        world.client(cast[0].owner).get(f"{made[length]}?end")
    return made


def archive(total):
    """A scene of 15 posts, a duel, and a scene of very many. Those have 40 words each, of 5,000 made up.

    "Sword" is in all of them, "lantern" in one of a hundred, and "basilisk" in three old ones.
    """
    world, chance = World(), random.Random(1)
    warrior = world.warrior()
    voice = {"user": warrior.owner, "voice": "warrior", "warrior_id": warrior.pk}
    short, long = (open_scene(user=world.referee, campaign=world.campaign, title=name) for name in "AB")
    for n in range(15):
        post_in_scene(scene=short, text=f"{PROSE}({n})", **voice)
    fight = world.duel(3)
    for n in range(12):
        post_story(user=fight.waits_for, fight=fight, text=f"{PROSE}My sword is heavy. ({n})")
    syllables = [consonant + vowel for consonant in "bcdfglmnprt" for vowel in "aeiou"]
    vocabulary = ["".join(chance.choices(syllables, k=3)) for _ in range(5000)]
    weights = [1 / rank for rank in range(1, 5001)]

    def text(n):
        said = " ".join(chance.choices(vocabulary, weights, k=38))
        return f"{said} {'swords' if n % 10 else '*sword*'} {'rope' if n % 100 else 'lantern'}."

    first = post_in_scene(scene=long, text=text(0), **voice)
    batch = ScenePost.objects.bulk_create(cloned(first, text=text(n)) for n in range(1, 1000))
    columns = ", ".join(
        f'"{field.column}"' for field in ScenePost._meta.concrete_fields if not field.primary_key
    )
    table = ScenePost._meta.db_table
    with connection.cursor() as cursor:
        for _ in range(int(total) // 1000 - 1):
            copy = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table} WHERE id BETWEEN %s AND %s"
            cursor.execute(copy, [first.pk, batch[-1].pk])
        ScenePost.objects.filter(pk__in=[post.pk for post in batch[:3]]).update(
            text=f"{PROSE} A basilisk sword!"
        )
        catch_up(float("inf"))
        if connection.vendor == "postgresql":
            # As autovacuum soon would.
            cursor.execute("ANALYZE")
    return {"session": world.sessions[warrior.owner_id], "scene": short.get_absolute_url()}
