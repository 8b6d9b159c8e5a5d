import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from campaigns.scenes.services.posts import edit_post, remove_post
from campaigns.scenes.services.scenes import set_closed


def bylines(page):
    return [one.text for one in page.select("#posts .byline b")]


def test_each_voice_has_its_name_and_face(inn):
    inn.send(inn.referee, text="Rain on the roof.")
    inn.send(inn.referee, text="What will it be?", voice="character", name="Old  Marcus")
    inn.send(inn.ana, text="Wine.")
    inn.send(inn.ana, text="Back at six", voice="user")
    inn.send(inn.referee, text="Two coins.", voice="character", name="old marcus")
    page = inn.read(None)
    assert bylines(page) == ["The narrator", "Old Marcus", "Aulus", inn.ana.username, "old marcus"]
    faces = [one["src"] for one in page.select("#posts .face")]
    assert (len(set(faces)), faces[1]) == (4, faces[4])
    assert faces[1].startswith("/faces/character/")


def test_the_editor_opens_on_the_voice_last_used(inn):
    inn.send(inn.referee, text="What will it be?", voice="character", name="Marcus")
    form = inn.read(inn.referee).select_one("form#post")
    assert (form.select_one("[selected]")["value"], form.select_one("[name=name]")["value"]) == (
        "character",
        "Marcus",
    )


def test_a_player_speaks_only_as_his_own(inn):
    for voice in ({"voice": "narrator"}, {"voice": "warrior", "warrior_id": inn.blue.pk}):
        with pytest.raises(ValidationError):
            inn.say(inn.ana, "I yield!", **voice)
    with pytest.raises(PermissionDenied):
        inn.say(inn.spectator, "Boo")


def test_a_post_to_a_scene_that_has_just_closed_keeps_its_words(inn):
    set_closed(user=inn.referee, scene=inn.scene, closed=True)
    reply = inn.send(inn.ana, text="One more thing")
    assert (reply.status_code, inn.scene.posts.count()) == (422, 0)
    assert "This scene has closed" in reply.text
    assert "One more thing</textarea>" in reply.text
    set_closed(user=inn.referee, scene=inn.scene, closed=False)
    assert inn.send(inn.ana, text="One more thing").status_code == 302


def test_a_preview_posts_nothing(inn):
    reply = inn.send(inn.ana, text="**Wine**", preview="yes")
    assert "<strong>Wine</strong>" in reply.text
    assert not inn.scene.posts.exists()


def test_the_same_post_from_two_tabs_is_one(inn):
    assert inn.say(inn.ana, "Wine") == inn.say(inn.ana, "Wine")


def test_an_edit_is_marked_and_a_removal_leaves_its_place(inn):
    post = inn.say(inn.ana, "Wine")
    with pytest.raises(PermissionDenied):
        edit_post(user=inn.referee, post=post, text="Water")
    edit_post(user=inn.ana, post=post, text="Beer")
    assert inn.prose(None) == ["Beer"]
    assert "Words edited" in inn.read(None).text
    with pytest.raises(PermissionDenied):
        remove_post(user=inn.ben, post=post)
    remove_post(user=inn.referee, post=post)
    assert "These words were removed" in inn.read(None).select_one(f"#post-{post.pk}").text
    path = reverse("edit_scene_post", args=[inn.scene.pk, post.pk])
    assert inn.send(inn.ana, path, text="Beer again").status_code == 422


def test_a_quotation_names_the_speaker(inn):
    post = inn.say(inn.ana, "Wine!", voice="warrior", warrior_id=inn.red.pk)
    link = inn.read(inn.ben).select_one(f"#post-{post.pk} [data-quotes]")["href"]
    assert (
        inn.read(inn.ben, link).select_one("#post textarea").text.strip() == "[quote=Aulus]\nWine!\n[/quote]"
    )
