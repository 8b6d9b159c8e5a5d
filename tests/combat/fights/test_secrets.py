import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.core.management import call_command

from campaigns.models import Member, Role
from campaigns.notices.models import Kind
from combat.fights.selectors.lists import unanswered_questions
from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.models import Post
from combat.orders.services import queue_action
from combat.policies.standing_orders import queueable
from combat.refereeing.services.interventions import end_fight
from palestra.accounts.services import delete_account
from tests.campaigns.scenes.tavern import Tavern
from tests.combat.duels import script_dice, words
from tests.factories import PASSWORD
from tests.notices import told

pytestmark = pytest.mark.django_db
WHISPER = "[private=carla]Bet on me[/private]"


@pytest.fixture
def duel(monkeypatch):
    script_dice(monkeypatch)
    return Tavern().start()


def readers(duel, secret, path=""):
    people = {"ana": duel.ana, "ben": duel.ben, "carla": duel.carla, "referee": duel.referee, "nobody": None}
    return [name for name, user in people.items() if secret in words(duel.get(user, path))]


def story(duel, user):
    return [post["id"] for post in BeautifulSoup(duel.get(user).text, "html.parser").select("#thread .post")]


def test_a_turn_of_secret_words_shows_its_card_to_everyone(duel):
    assert duel.decide(duel.ana, text=WHISPER).status_code == 302
    for path in ("", "read/", "export.json"):
        assert readers(duel, "Bet on me", path) == ["ana", "carla", "referee"]
    assert story(duel, duel.ben) == story(duel, duel.ana) == ["post-1", "post-2"]
    assert told(duel.carla, Kind.SECRET) == [f"{duel.ana} sent you a secret"]


def test_a_whisper_keeps_its_place_in_the_story_and_leaves_no_gap(duel):
    sent = duel.form(duel.ana, "story") | {"text": WHISPER}
    reply, _again = (duel.post(duel.ana, "story/", **sent) for _ in range(2))
    duel.decide(duel.ana)
    whisper = Post.objects.get(private=True)
    assert reply.url.endswith(f"#whisper-{whisper.pk}")
    assert story(duel, duel.carla) == ["post-1", f"whisper-{whisper.pk}", "post-2"]
    assert story(duel, duel.ben) == ["post-1", "post-2"]
    assert readers(duel, "Whisper") == readers(duel, "Bet on me", "read/") == ["ana", "carla", "referee"]
    assert not unanswered_questions(duel.referee)


def test_a_referee_who_fights_does_not_read_his_rivals_secrets(duel):
    Member.objects.filter(user=duel.referee).update(role=Role.PLAYER)
    Member.objects.filter(user=duel.ben).update(role=Role.REFEREE)
    post_story(user=duel.ana, fight=duel.fight, text=WHISPER)
    post_aside(user=duel.ana, fight=duel.fight, text=WHISPER)
    post_aside(user=duel.ana, fight=duel.fight, text="May I?", private_to=duel.ana)
    assert "no impartial referee" in duel.decide(duel.ana, text="[private]Psst[/private]").text
    duel.decide(duel.ana, text=f"Hail. {WHISPER}")
    assert readers(duel, "Bet on me") == readers(duel, "Whisper") == ["ana", "carla"]
    assert readers(duel, "May I?") == ["ana", "ben"]


@pytest.mark.parametrize("text", ["[private=zed]Psst[/private]", "[private=carla]Psst"])
def test_a_secret_that_cannot_be_kept_rolls_nothing_and_loses_no_words(duel, text):
    before, reply = duel.trace, duel.decide(duel.ana, text=text)
    assert (reply.status_code, duel.trace) == (422, before)
    assert text in words(reply)
    assert "field-error" in duel.post(duel.ana, f"/preview/?fight={duel.fight.pk}", text=text).text


def test_a_reason_has_no_audience_and_a_private_question_no_third_reader(duel):
    with pytest.raises(ValidationError, match="hides nothing here"):
        end_fight(user=duel.referee, fight=duel.fight, winner="red", reason=WHISPER)
    with pytest.raises(ValidationError, match="cannot read the post itself"):
        post_aside(user=duel.ana, fight=duel.fight, text=f"Hm. {WHISPER}", private_to=duel.ana)


def test_a_queued_secret_is_told_when_it_is_played_to_whoever_was_meant(duel):
    attack = next(one for one in queueable(duel.state, 1) if one.do == "attack")
    queue_action(user=duel.ben, fight=duel.fight, fighter=1, option=attack, text=WHISPER)
    assert not told(duel.carla, Kind.SECRET)
    duel.carla.username = "carlota"
    duel.carla.save()
    duel.decide(duel.ana)
    assert readers(duel, "Bet on me") == ["ben", "carla", "referee"]
    assert told(duel.carla, Kind.SECRET)


def test_an_edit_moves_a_secret_and_never_publishes_a_whisper(duel):
    whisper = post_story(user=duel.ana, fight=duel.fight, text=WHISPER)
    assert duel.form(duel.ana, "edit", f"posts/{whisper.pk}/edit/")["text"] == WHISPER
    edit_post(user=duel.ana, post=whisper, text="[private=Brennus]Bet on me[/private]")
    assert not told(duel.carla, Kind.SECRET)
    edit_post(user=duel.ana, post=whisper, text="Bet on me")
    assert readers(duel, "Bet on me") == ["ana", "ben", "referee"]


def test_a_secret_added_to_a_post_leaves_no_mark(duel):
    post = post_story(user=duel.ana, fight=duel.fight, text="Hail.")
    edit_post(user=duel.ana, post=post, text=f"Hail. {WHISPER}")
    assert readers(duel, "Bet on me") == ["ana", "carla", "referee"]
    assert not readers(duel, "Words edited")


def test_hiding_erases_a_whisper_and_its_notice(duel):
    whisper = post_story(user=duel.ana, fight=duel.fight, text=WHISPER)
    call_command("hide", whisper.get_absolute_url())
    assert not readers(duel, "Bet on me")
    assert not told(duel.carla, Kind.SECRET)


def test_deleting_an_account_erases_its_secrets_and_its_name_in_those_of_others(duel):
    text = "Hail. [private=Carla, Brennus]Run, @carla[/private]"
    posts = post_story(user=duel.ana, fight=duel.fight, text=text), duel.say(duel.ana, text)
    post_aside(user=duel.carla, fight=duel.fight, text="Go! [private=Aulus]Left[/private]")
    post_aside(user=duel.carla, fight=duel.fight, text="[private=Aulus]Left[/private]")
    delete_account(user=duel.carla, password=PASSWORD)
    for post in posts:
        post.refresh_from_db()
        assert post.typed == "Hail. [private=Brennus]Run, @…[/private]"
        assert post.secret_readers == [[duel.ben.pk]]
    assert [post.typed for post in Post.objects.filter(kind="side")] == ["Go!"]
