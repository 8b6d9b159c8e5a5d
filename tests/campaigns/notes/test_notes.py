import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.models import Member, Role
from campaigns.models.scenes import talk_of
from campaigns.notes.models import Note
from campaigns.notes.services import save_note
from palestra.accounts.services import delete_account
from palestra.leaving.services import archive_campaign
from tests.campaigns.scenes.tavern import Tavern
from tests.combat.duels import Duel
from tests.factories import PASSWORD, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def inn():
    inn = Tavern()
    inn.pad = f"/campaigns/{inn.campaign.pk}/pad/"
    return inn


def test_a_second_tab_is_warned_and_keeps_its_words_and_an_empty_pad_is_deleted(inn):
    drawn = inn.form(inn.ana, "note", inn.pad)
    inn.post(inn.ana, inn.pad, **drawn | {"text": "Buy rope"})
    reply = inn.post(inn.ana, inn.pad, **drawn | {"text": "Sell the mule"})
    assert reply.status_code == 422
    assert "Buy rope" in reply.text
    assert "Sell the mule" in reply.text
    assert Note.objects.get().text == "Buy rope"
    inn.post(inn.ana, inn.pad, **inn.form(inn.ana, "note", inn.pad) | {"text": ""})
    assert not Note.objects.exists()


def test_referees_share_their_notes_for_as_long_as_they_referee(inn):
    other = member(inn.campaign, Role.REFEREE)
    save_note(user=inn.referee, campaign=inn.campaign, scene=inn.scene, text="The cook did it")
    save_note(user=inn.referee, campaign=inn.campaign, warrior_id=inn.red.pk, text="A lost heir")
    assert "The cook did it" in inn.read(other).text
    assert "A lost heir" in inn.read(other, inn.red.get_absolute_url()).text
    assert [one.text for one in inn.read(other, inn.pad).select("main .rows b")] == [
        "Aulus",
        "The Broken Oar",
    ]
    Member.objects.filter(user=inn.referee).update(role=Role.PLAYER)
    assert "The cook did it" not in inn.read(inn.referee).text + inn.read(inn.referee, inn.pad).text
    with pytest.raises(PermissionDenied):
        save_note(user=inn.referee, campaign=inn.campaign, scene=inn.scene, text="")


def test_notes_are_about_their_own_campaign_and_rest_once_it_is_archived(inn):
    other = Duel()
    for subject in ({"scene": talk_of(other.campaign)}, {"warrior_id": other.red.pk}):
        with pytest.raises(ValidationError):
            save_note(user=inn.referee, campaign=inn.campaign, text="Hm", **subject)
    save_note(user=inn.ana, campaign=inn.campaign, text="Buy rope")
    archive_campaign(user=inn.referee, campaign=inn.campaign)
    assert inn.post(inn.ana, inn.pad, text="Sell the mule").status_code == 422
    assert inn.read(inn.ana, inn.pad).select_one("#saved").text.strip() == "Buy rope"


def test_deleting_an_account_erases_its_pad_and_its_mentions(inn):
    save_note(user=inn.carla, campaign=inn.campaign, text="Buy rope")
    save_note(user=inn.referee, campaign=inn.campaign, scene=inn.scene, text="Ask @carla")
    assert inn.get(inn.carla, "/accounts/data.json").json()["pads"][0]["text"] == "Buy rope"
    delete_account(user=inn.carla, password=PASSWORD)
    assert [note.text for note in Note.objects.all()] == ["Ask @…"]
