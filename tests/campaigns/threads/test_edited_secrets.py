"""An edit reads a post's tags again, and by then a name may mean someone else."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.scenes.services import posts as scene_posts
from campaigns.scenes.services.scenes import open_scene
from combat.fights.services import posts as fight_posts
from tests.combat.duels import SPECIAL, Duel, monks, script_dice
from tests.factories import member
from warriors.models import Warrior


@pytest.fixture
def duel(db):
    duel = Duel().start()
    duel.cato = duel.warrior("Cato")
    return duel


def in_scene(duel, text):
    scene = open_scene(user=duel.referee, campaign=duel.campaign, title="The inn", cast=[duel.red.pk])
    scene.for_everyone = True
    scene.save()
    return scene_posts.post_in_scene(user=duel.ana, scene=scene, text=text), scene_posts.edit_post


def in_fight(duel, text):
    fight_posts.post_story(user=duel.ana, fight=duel.fight, text=text)
    return duel.fight.posts.latest("pk"), fight_posts.edit_post


@pytest.mark.parametrize("opening", ["Hush. ", ""], ids=["part", "whole"])
@pytest.mark.parametrize("write", [in_scene, in_fight])
def test_a_warriors_new_player_is_told_only_by_name(duel, write, opening):
    first, heir = duel.cato.owner, member(duel.campaign, username="heir")
    post, edit = write(duel, f"{opening}[private=Cato]The key[/private]")

    def readers_after(names):
        edit(user=duel.ana, post=post, text=f"{opening}[private={names}]The old key[/private]")
        post.refresh_from_db()
        return post.secret_readers

    assert readers_after(f"cato, {duel.ben}") == [sorted([duel.ben.pk, first.pk])]
    Warrior.objects.filter(pk=duel.cato.pk).update(owner=heir)
    with pytest.raises(ValidationError, match="“Cato” now means heir, who has not been told") as refusal:
        readers_after("Cato")
    kept = refusal.value.messages[0].partition("as they are, write ")[2].removesuffix(".")
    assert readers_after(kept) == [sorted([duel.ben.pk, first.pk])]
    assert readers_after("@heir") == [[heir.pk]]


def test_a_reader_of_one_part_gets_no_other_with_the_warrior(duel):
    heir = member(duel.campaign, username="heir")
    typed = "Hush. [private=Cato]The key[/private] [private=Cato, heir]The door[/private]"
    post, edit = in_fight(duel, typed)
    Warrior.objects.filter(pk=duel.cato.pk).update(owner=heir)
    with pytest.raises(ValidationError, match="“Cato” now means heir"):
        edit(user=duel.ana, post=post, text=f"{typed} More.")


def test_a_turn_that_is_continued_keeps_its_secrets_readers(db, monkeypatch):
    dice, duel = script_dice(monkeypatch), monks()
    cato, heir = duel.warrior("Cato"), member(duel.campaign)
    first = cato.owner
    dice.update(attack=[SPECIAL])
    duel.decide(duel.ana, option="grapple:1", text="I lunge. [private=Cato]Watch this[/private]")
    assert duel.waiting == ("follow_up", duel.ana)
    Warrior.objects.filter(pk=cato.pk).update(owner=heir)

    duel.decide(duel.ana, text="Again. [private=Cato]And you[/private]")

    post = duel.fight.posts.get(text__startswith="I lunge.")
    assert (post.text.split(), post.secret_readers) == (["I", "lunge.", "Again."], [[first.pk], [heir.pk]])
