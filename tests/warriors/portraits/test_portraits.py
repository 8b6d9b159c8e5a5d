import struct
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.combat.duels import Duel, words
from warriors.portraits import images

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Duel(public=False)


def picture(size=(40, 20), kind="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def upload(duel, user, data):
    path = f"/warriors/{duel.red.pk}/portrait/change/"
    return duel.post(user, path, picture=SimpleUploadedFile("me.jpg", data))


def test_a_portrait_is_upright_bare_and_private(duel):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    assert upload(duel, duel.ben, picture()).status_code == 403
    upload(duel, duel.ana, picture(exif=exif))
    path = f"/warriors/{duel.red.pk}/portrait/"
    served = duel.get(duel.ben, path)
    assert Image.open(BytesIO(served.content)).size == (20, 40)
    assert b"A camera" not in served.content
    assert "private" in served["Cache-Control"]
    assert duel.get(None, path).status_code == 404


def test_replacing_and_removing_delete_the_old_file(duel, tmp_path, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        assert upload(duel, duel.ana, picture(kind="GIF", mode="P")).status_code == 302
        assert upload(duel, duel.ana, picture(kind="PNG", mode="I;16")).status_code == 302
    assert len(list(tmp_path.rglob("*.webp"))) == 1
    with django_capture_on_commit_callbacks(execute=True):
        duel.post(duel.referee, f"/warriors/{duel.red.pk}/portrait/change/", remove=1)
    assert not list(tmp_path.rglob("*.webp"))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"<svg/>", "not a JPEG"),
        (lambda: picture((400, 400))[:700], "damaged"),
        (lambda: picture((8000, 7000), "PNG", "1"), "52 million pixels. Make"),
        (lambda: bytes(images.MAX_MEGABYTES * 1024 * 1024 + 1), "over 19 MB"),
    ],
)
def test_a_bad_picture_is_refused_in_words(duel, make, said):
    assert said in words(upload(duel, duel.ana, make()))


@pytest.mark.parametrize(
    "make",
    [
        Path(__file__).with_name("portrait.heic").read_bytes,
        lambda: picture(kind="AVIF"),
        lambda: picture((8160, 6144), mode="L"),
    ],
    ids=["HEIC", "AVIF", "50 megapixels"],
)
def test_a_phones_photo_is_accepted(make):
    stored = Image.open(BytesIO(images.portrait_from(BytesIO(make()))))
    assert stored.format == "WEBP"
    assert max(stored.size) <= 512


def test_a_tag_of_the_wrong_type_does_not_stop_the_picture_being_turned():
    # Orientation 6, and then XResolution as text where a fraction belongs.
    entries = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + entries + bytes(4)
    assert Image.open(BytesIO(images.portrait_from(BytesIO(picture(exif=exif))))).size == (20, 40)
