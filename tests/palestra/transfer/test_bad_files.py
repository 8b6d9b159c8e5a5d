"""A file that is damaged, hostile, too large or too new is refused whole. Each starts as the sample."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone
from PIL import Image

from campaigns.models import Campaign
from combat.models import Fight
from combat.verification.audit import audit
from palestra.transfer import archive, importing
from palestra.transfer.services import tidy_imports
from tests.factories import UserFactory
from tests.palestra.transfer.files import SAMPLE, Unpacked, all_that_is_stored, imported

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    """These tests compare the stored files, and one tidies away any that another test left."""
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def file():
    return Unpacked(SAMPLE.read_bytes())


def refusal_of(content):
    user = UserFactory()
    before = all_that_is_stored()
    with pytest.raises(ValidationError) as refused:
        imported(content, user)
    assert all_that_is_stored() == before
    return refused.value.code, refused.value.messages[0]


def test_the_sample_of_version_1_still_imports(file):
    campaign = imported(SAMPLE.read_bytes())
    assert (campaign.name, campaign.public, campaign.archived) == ("The Red Sand", True, False)
    assert (campaign.warriors.count(), campaign.pictures.count()) == (30, 1)
    assert [found for _fight, found in audit()] == [[]] * 17
    assert all(fight.is_paused for fight in campaign.fights.filter(status__in=Fight.UNDER_WAY))


def _zip_of(**members):
    with ZipFile(content := BytesIO(), "w") as made:
        for name, text in members.items():
            made.writestr(name, text)
    return content.getvalue()


def test_a_file_that_is_not_whole_is_refused_before_anything_is_written(file, monkeypatch):
    monkeypatch.delattr(importing, "_Import")
    whole = file.packed(ZIP_STORED)
    flipped = whole.replace(b"Red Sand", b"Red Sane", 1)
    for content in (whole[: len(whole) // 2], whole[:-10], flipped, file.packed(ZIP_BZIP2)):
        assert refusal_of(content)[0] == "damaged"
    for content in (b"", b"Name,Damage", _zip_of(index="")):
        assert refusal_of(content)[0] == "not_a_campaign"
    file.manifest |= {"version": archive.VERSION + 1, "novelty": True}
    code, message = refusal_of(file.packed())
    assert (code, "newer Palestra" in message) == ("newer", True)


def test_a_file_that_is_too_large_is_refused_unread(file, monkeypatch, settings):
    monkeypatch.delattr(archive.Archive, "check_sums")
    assert refusal_of(_zip_of(**{"x" * 60_000 + str(n): "" for n in range(50)}))[0] == "too_large"
    file.members["rows.jsonl"] = b" " * 20_000_000
    assert "packed too tightly" in refusal_of(file.packed())[1]
    del file.members["rows.jsonl"]
    settings.PICTURE_QUOTA = 1
    monkeypatch.setattr(archive, "MEGABYTES_BESIDES_PICTURES", 0)
    file.members["pictures/2.webp"] = bytes(2_000_000)
    for content in (file.packed(), file.packed(ZIP_STORED)):
        assert refusal_of(content)[0] == "too_large"


def test_fights_too_large_to_check_are_refused(monkeypatch):
    monkeypatch.setattr(importing, "MAX_GROUP", 100_000)
    assert refusal_of(SAMPLE.read_bytes())[0] == "too_large"


def test_pictures_past_the_quota_are_refused(settings):
    settings.PICTURE_QUOTA = 0
    assert refusal_of(SAMPLE.read_bytes())[0] == "quota"


@pytest.mark.parametrize(
    ("table", "changes", "said"),
    [
        ("campaign", {"name": " "}, "name"),
        ("campaign", {"arena": True}, "unknown field"),
        ("campaign", {"description": "a" * 20_001}, "description"),
        ("campaign", {"description": "a\0"}, "NUL"),
        ("campaign", {"created": "0001-01-01T00:00:00+14:00"}, "date"),
        ("campaign", {"house_rules": {"creation_dice": {"str": "900d6"}}}, "900d6"),
        ("pictures", {"key": '"><script>'}, "key"),
        ("pictures", {"file": "../../secret_key"}, "picture is missing"),
        ("pictures", {"small": "pictures/1.webp"}, "used twice"),
        ("weapons", {"attack": 101}, "attack"),
        ("weapons", {"damage": "99d100"}, "99d100"),
        ("styles", {"techniques": ["crane_beak", "fireball"]}, "technique"),
        ("warriors", {"owner": 12}, "people 12"),
        ("warriors", {"main": 999_999}, "weapons 999999"),
        ("warriors", {"characteristics": {"str": 10}}, "characteristic"),
        ("warriors", {"wins": 2**40}, "wins"),
        ("scene_posts", {"text_with_secrets": "[private]a[/private]"}, "readers"),
        ("scene_posts", {"text_with_secrets": "[private]a[/private]", "secret_readers": [[99]]}, "people 99"),
        ("participants", {"warrior_id": 999_999}, "warriors 999999"),
        ("fights", {"seed": "ab" * 32}, "seed"),
        ("events", {"data": "{}"}, "fights"),
        ("events", {"data": '{"type": "Undone", "to": 99999999}'}, "out of range"),
        ("changes", {"kind": "fought", "data": {}}, "changes"),
        ("results", {"memo": {"week": True, "hands": [999_999, None], "mending": []}}, "weapons 999999"),
        ("matches", {"winner": 60}, "winner"),
    ],
)
def test_a_value_that_no_service_would_store_is_refused(file, table, changes, said):
    file.rows[table][0].update(changes)
    code, message = refusal_of(file.packed())
    assert (code, said in message) == ("damaged", True), message


def test_rows_that_do_not_fit_together_are_refused():
    def into_another_fight(file):
        file.rows["events"][0]["post"] = file.rows["events"][-1]["post"]

    def another_face(file):
        event = next(one for one in file.rows["events"] if '"die":' in one["data"])
        data = json.loads(event["data"])
        data["die"]["face"] = data["die"]["face"] % data["die"]["sides"] + 1
        event["data"] = json.dumps(data)

    for spoil, said in (
        (into_another_fight, "another fight"),
        (another_face, "not the one that the seed gives"),
        (lambda file: file.blocks.pop(), "rows are missing"),
        (lambda file: file.blocks.reverse(), "out of order"),
        (lambda file: file.blocks.insert(1, {"table": "users", "rows": []}), "unknown"),
        (lambda file: file.rows["weapons"][1].update(key=file.rows["weapons"][0]["key"]), "weapons"),
        (lambda file: file.members.update({"pictures/1.webp": b"<svg onload=alert(1)>"}), "picture"),
    ):
        spoil(file := Unpacked(SAMPLE.read_bytes()))
        assert said in refusal_of(file.packed())[1]


def test_only_a_pictures_pixels_and_a_posts_text_get_through(file, client):
    Image.new("RGB", (9, 9)).save(tagged := BytesIO(), "WEBP", xmp=b"<script>")
    file.members["pictures/1.webp"] = tagged.getvalue() + b"<script>"
    for post in file.rows["scene_posts"]:
        post |= {"text": "<script>alert(1)</script>", "created": "2999-01-01T00:00:00Z"}
    campaign = imported(file.packed())
    with (picture := campaign.pictures.get()).file.open() as stored:
        assert b"script" not in stored.read()
    assert (picture.width, picture.size) == (9, picture.file.size)
    post = campaign.scene_posts.earliest("pk")
    assert "&lt;script&gt;alert" in client.get(post.scene.get_absolute_url()).text
    assert post.created <= timezone.now()


def test_nobody_sees_an_import_under_way_and_a_killed_one_is_cleared_away(client, monkeypatch, time_machine):
    user = UserFactory()
    before = all_that_is_stored()

    def killed(done, total):
        if done > total * 0.9:
            raise KeyboardInterrupt

    monkeypatch.setattr(importing, "discard", lambda campaign: None)
    with pytest.raises(KeyboardInterrupt):
        imported(SAMPLE.read_bytes(), user, killed)
    tidy_imports()
    half = Campaign.objects.get()
    client.force_login(user)
    for thing in (half, half.fights.first(), half.placeholders.first(), half.pictures.get()):
        assert client.get(thing.get_absolute_url()).status_code == 404
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    client.logout()
    tidy_imports()
    assert all_that_is_stored() == before
