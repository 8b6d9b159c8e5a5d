import csv
import io
from importlib.resources import files

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.factories import WarriorFactory, member

TABLE = "Name,Damage,Attack\nFalcata,1d8+1,15\nDAGA,1d4+3,20\nClub,1d6,30"


@pytest.fixture
def address(campaign, referee):
    return reverse("import_weapons", args=[campaign.pk])


def test_a_preview_changes_nothing_and_its_confirmation_applies_once(client, campaign, address):
    preview = client.post(address, {"file": SimpleUploadedFile("arms.csv", TABLE.encode("utf-16"))})
    assert preview.context["counts"] == {"new": 1, "changed": 1, "same": 1}
    assert preview.context["entries"][1].facts == [("Damage", "1d4+2", "1d4+3")]
    assert campaign.weapons.count() == 23
    assert [client.post(address, {"shown": preview.context["shown"]}).status_code for _ in "12"] == [302, 422]
    dagger = campaign.weapons.get(key="dagger")
    assert (campaign.weapons.count(), dagger.name_es, dagger.damage, dagger.defence) == (
        24,
        "Daga",
        "1d4+3",
        10,
    )


def test_a_stale_preview_is_shown_afresh_instead_of_applied(client, campaign, address):
    shown = client.post(address, {"table": TABLE}).context["shown"]
    campaign.weapons.filter(key="club").update(attack=5)
    again = client.post(address, {"shown": shown})
    assert (again.status_code, again.context["counts"]["changed"], campaign.weapons.count()) == (422, 2, 23)
    assert client.post(address, {"shown": shown[:-3]}).status_code == 422
    assert client.post(address, {"shown": again.context["shown"]}).status_code == 302


@pytest.mark.parametrize("row", ["Mace,lots,0", "Dagger,1d4,0"])
def test_one_bad_row_stops_them_all(send, campaign, row):
    reply = send("weapons", f"{TABLE}\n{row}")
    assert reply.context["problems"][0].startswith("Row 5, column")
    assert row in reply.text
    assert campaign.weapons.count() == 23


def test_a_file_over_a_megabyte_is_refused(send):
    reply = send("weapons", "", file=SimpleUploadedFile("arms.csv", TABLE.encode() + b"\n" * 2**20))
    assert "larger than 1 MB" in reply.context["problems"][0]


def test_the_starting_file_matches_the_starting_armoury(send):
    text = files("warriors.rules").joinpath("weapons.csv").read_text(encoding="utf-8")
    assert send("weapons", text).context["counts"] == {"new": 0, "changed": 0, "same": 23}


@pytest.mark.parametrize(("language", "mark"), [("en", ","), ("es", ";")])
def test_an_export_holds_no_formula_and_imports_back(client, send, campaign, referee, language, mark):
    for name in ("=1+1", "'@x", "-", "Íñigo", "李慕白", "¡¡!!"):
        campaign.weapons.create(
            name_es=name, damage="-1d4+9", kind="blunt", notes='+1;=2\n- "a"', retired=True
        )
    referee.language = language
    referee.save()
    content = client.get(reverse("export_weapons", args=[campaign.pk])).content
    cells = [cell for row in csv.reader(io.StringIO(content.decode()), delimiter=mark) for cell in row]
    assert all(cell[1:].isdigit() for cell in cells if cell.startswith(tuple("=+-@")))
    columns = [field.name for field in campaign.weapons.model._meta.fields if field.name not in ("id", "key")]
    before = list(campaign.weapons.values(*columns))
    campaign.weapons.all().delete()
    send("weapons", "", file=SimpleUploadedFile("arms.csv", content))
    assert list(campaign.weapons.values(*columns)) == before


def test_an_import_that_takes_a_second_hand_empties_it(send, campaign):
    warrior = WarriorFactory(
        campaign=campaign, main=campaign.weapons.get(key="club"), off=campaign.weapons.get(key="buckler")
    )
    send("weapons", "Name,Damage,Hands\nClub,1d6,2")
    warrior.refresh_from_db()
    assert (warrior.main.hands, warrior.off) == (2, None)


def test_only_a_referee_imports(client, campaign, address):
    shown = client.post(address, {"table": TABLE}).context["shown"]
    client.force_login(member(campaign))
    assert client.post(address, {"shown": shown}).status_code == 403
