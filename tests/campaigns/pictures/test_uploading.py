"""Uploading, showing and deleting pictures."""

from io import BytesIO, StringIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from PIL import ExifTags, Image

from campaigns.pictures.models import Picture
from campaigns.prose.excerpts import beginning_of
from campaigns.prose.markup import PLAIN_TEXT
from campaigns.prose.rendering import to_html
from palestra.accounts.services import delete_account
from tests.campaigns.pictures.uploads import EVERYONE, photo, seen_by, upload
from tests.factories import PASSWORD


@pytest.fixture(autouse=True)
def storage(settings):
    """One that has no paths."""
    settings.STORAGES = settings.STORAGES | {
        "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    }


def stored():
    return default_storage.listdir("pictures")[1] if default_storage.exists("pictures") else []


def send(tavern, user, file, alt="The [old] harbour"):
    return tavern.send(user, reverse("new_picture", args=[tavern.campaign.pk]), picture=file, alt=alt)


def test_without_scripts_the_page_gives_markup_that_shows_it_in_a_post(tavern):
    reply = send(tavern, tavern.ana, photo())
    tavern.say(tavern.ana, tavern.read(tavern.ana, reply.url).select_one("#link-picture")["value"])
    image = tavern.read(tavern.ben).select_one(".prose a.picture img")
    assert (image["alt"], image["width"], image["height"]) == ("The (old) harbour", "60", "40")
    assert tavern.browser(tavern.ben).get(image["src"])["Content-Type"] == "image/webp"


def test_it_is_upright_with_no_metadata_and_in_two_sizes(tavern):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ana Pérez"
    address = upload(tavern, tavern.ana, size=(2400, 200), kind="JPEG", exif=exif).get_absolute_url()
    files = [tavern.browser(tavern.ana).get(path).content for path in (address, f"{address}small/")]
    assert [Image.open(BytesIO(file)).size for file in files] == [(200, 2400), (100, 1200)]
    assert not any(b"Ana P" in file or b"EXIF" in file for file in files)


@pytest.mark.parametrize(
    ("data", "message"),
    [(lambda: b"<svg/>", "That is not a JPEG"), (lambda: bytes(19 * 1024 * 1024 + 1), "over 19 MB")],
)
def test_a_bad_file_is_refused_and_the_words_are_kept(tavern, data, message):
    reply = send(tavern, tavern.ana, SimpleUploadedFile("map.png", data()), alt="My map")
    assert (reply.status_code, message in reply.text, 'value="My map"' in reply.text) == (422, True, True)
    assert stored() == []


def test_a_full_campaign_takes_no_more_until_a_referee_frees_room(tavern, django_capture_on_commit_callbacks):
    first = upload(tavern, tavern.ana, alt="Her own secret")
    Picture.objects.update(size=200 * 1024 * 1024)
    assert "A referee can make room" in send(tavern, tavern.ben, photo()).text
    assert len(stored()) == 1
    listed = tavern.read(tavern.referee, reverse("pictures", args=[tavern.campaign.pk])).text
    assert "used 200.0\xa0MB of its 200.0\xa0MB" in listed
    assert "Her own secret" not in listed
    address = reverse("delete_picture", args=[tavern.campaign.pk, first.pk])
    assert tavern.send(tavern.ben, address).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        tavern.send(tavern.referee, address)
    assert stored() == []
    assert send(tavern, tavern.ben, photo()).status_code == 302


@pytest.mark.parametrize(
    "text", ["![a](https://example.org/a.png)", "[img]https://example.org/a.png[/img]", '<img src="/a">']
)
def test_nothing_is_hot_linked(text):
    assert "<img" not in to_html(text)


def test_mail_describes_a_picture_and_keeps_the_words_after_it():
    text = "See ![the map](picture:0123456789abcdef-6x4) and **go**."
    assert beginning_of(text, 100, PLAIN_TEXT).startswith("See (the map) (http")
    assert beginning_of(text, 100, PLAIN_TEXT).endswith(" and go.")


def test_a_campaign_a_scene_and_a_place_each_take_a_picture(tavern):
    campaign = tavern.campaign
    place = campaign.places.create(key="own_1", name_en="Scree")
    for form, page in (
        (reverse("campaign_picture", args=[campaign.pk]), campaign.get_absolute_url()),
        (reverse("scene_picture", args=[tavern.scene.pk]), tavern.scene.get_absolute_url()),
        (reverse("place_picture", args=[campaign.pk, place.pk]), reverse("stunts", args=[campaign.pk])),
    ):
        tavern.send(tavern.referee, form, picture=photo(), alt="First")
        tavern.send(tavern.referee, form, picture=photo(), alt="Second")
        tavern.send(tavern.referee, form, alt="Reworded")
        assert [one["alt"] for one in tavern.read(tavern.ana, page).select(".banner img")] == ["Reworded"]
        assert seen_by(tavern, Picture.objects.get()) == EVERYONE
        tavern.send(tavern.referee, form, remove="yes")
        assert not Picture.objects.exists()


def test_a_deleted_account_leaves_only_the_pictures_that_others_were_shown(tavern):
    public, secret, _unused = (upload(tavern, tavern.ana) for _ in range(3))
    tavern.say(tavern.ana, f"{public.markup} [private=carla]{secret.markup}[/private]")
    delete_account(user=tavern.ana, password=PASSWORD)
    assert list(Picture.objects.all()) == [public]
    assert tavern.browser(None).get(public.get_absolute_url()).status_code == 200


def test_the_operator_deletes_one_by_its_address(tavern):
    call_command(
        "hide", f"https://example.org{upload(tavern, tavern.ana).get_absolute_url()}", stdout=StringIO()
    )
    assert not Picture.objects.exists()
