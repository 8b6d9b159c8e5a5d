import pytest
from django.core.exceptions import ValidationError

from campaigns.notices.models import Kind
from campaigns.scenes.services.posts import edit_post
from campaigns.scenes.services.scenes import change_scene
from tests.notices import told


@pytest.mark.parametrize("name", ["carla", "@Carla", "Cassia", " cássia ", '"carla"'])
def test_a_part_is_shown_to_those_named_and_leaves_no_gap(inn, name):
    inn.say(inn.ana, f"He bows. [private={name}]Run.[/private] He smiles.")
    for user in (None, inn.ben, inn.spectator):
        assert inn.prose(user) == ["He bows. He smiles."]
    for user in (inn.ana, inn.carla, inn.referee):
        assert "Run." in inn.read(user).select_one(".secret").text
    assert (len(told(inn.carla, "secret")), told(inn.ben, "secret")) == (1, [])


def test_each_reader_sees_only_his_own_part(inn):
    inn.say(inn.referee, "[private=carla]Left[/private]\n[privado=Brennus]Right[/privado]")
    assert inn.prose(inn.carla) == ["Secret for carlaLeft"]
    assert inn.prose(inn.ben) == ["Secret for BrennusRight"]
    assert not inn.read(inn.ana).select("#posts .post")
    assert told(inn.ana) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[private=zed]Run[/private]", "Nobody here is called “zed”"),
        ("[private=carla]Run", "A secret has no end"),
        ("[private=carla Run[/private]", "lacks its closing bracket"),
        ("[pri[private=carla]a[/private]vate] [private=Brennus]b[/private]", "lacks its closing bracket"),
        ("Run[/private]", "with no [private=…] before it"),
        ("[private=carla]Run [private]now[/private][/private]", "Close one secret"),
    ],
)
def test_a_secret_that_cannot_be_kept_is_refused_with_its_text(inn, text, message):
    reply = inn.send(inn.ana, text=text)
    assert (reply.status_code, inn.scene.posts.count()) == (422, 0)
    assert message in reply.text
    assert f"{text}</textarea>" in reply.text


def test_a_name_that_two_people_answer_to_is_refused(inn):
    inn.warrior("Carla", owner=inn.ben)
    assert "could be more than one person" in inn.send(inn.ana, text="[private=carla]Run[/private]").text
    assert inn.send(inn.ana, text="[private=@carla]Run[/private]").status_code == 302


def test_a_secret_for_someone_outside_the_scene_is_refused(inn):
    path = inn.open("The cellar", inn.red).get_absolute_url()
    assert "carla cannot see this thread" in inn.send(inn.ana, path, text="[private=carla]Run[/private]").text


def test_a_whole_post_for_the_referees(inn):
    inn.send(inn.ana, text="I pocket the key", readers=["referees"])
    assert [inn.prose(user) for user in (inn.referee, inn.ben)] == [["I pocket the key"], []]
    assert len(told(inn.referee, "secret")) == 1


def test_a_quotation_leaves_out_even_the_readers_own_secret(inn):
    post = inn.say(inn.ana, "Hail. [private=carla]Run.[/private]")
    box = inn.read(inn.carla, f"{inn.scene.get_absolute_url()}?quote={post.pk}").select_one("#post textarea")
    assert ("Hail." in box.text, "Run" in box.text) == (True, False)


def test_an_edit_changes_who_is_told_and_shows_the_others_no_mark(inn):
    post = inn.say(inn.ana, "Hail. [private=carla]Run.[/private]")
    edit_post(user=inn.ana, post=post, text="Hail. [private=Brennus]Run.[/private]")
    assert [len(told(user, "secret")) for user in (inn.carla, inn.ben)] == [0, 1]
    assert inn.prose(inn.carla) == ["Hail."]
    assert "Words edited" not in inn.read(inn.carla).text


def test_an_old_post_that_is_edited_reaches_no_later_arrival(inn):
    cellar = inn.open("The cellar", inn.red)
    post = inn.say(inn.ana, "I hid it.", cellar)
    cast = [inn.red.pk, inn.green.pk]
    change_scene(
        user=inn.referee, scene=cellar, title="The cellar", chapter="", for_everyone=False, cast=cast
    )
    edit_post(user=inn.ana, post=post, text="I hid it from @carla.")
    assert not told(inn.carla, Kind.MENTION)
    with pytest.raises(ValidationError, match="carla cannot see"):
        edit_post(user=inn.ana, post=post, text="I hid it. [private=carla]Here[/private]")


def test_a_whole_secret_follows_its_names_and_can_be_edited_after_a_reader_has_left(inn):
    post = inn.say(inn.ana, "[private=carla]Run[/private]")
    edit_post(user=inn.ana, post=post, text="[private=Brennus]Run[/private]")
    assert not inn.read(inn.carla).select("#posts .post")
    assert not told(inn.carla, Kind.SECRET)
    inn.campaign.members.filter(user=inn.ben).delete()
    edit_post(user=inn.ana, post=post, text="Walk")
    assert (inn.prose(inn.ana), inn.prose(inn.carla)) == (["Walk"], [])
