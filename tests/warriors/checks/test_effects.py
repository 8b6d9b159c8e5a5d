"""What a referee does to a sheet from a scene."""

from zipfile import ZipFile

from django.urls import reverse

from campaigns.access.seats import seat_of
from campaigns.notices.models import Kind
from palestra.exports.offline_zip import build_zip
from tests.notices import told
from warriors.checks.services.checks import ask_check
from warriors.rules.checks import CheckTerms

FRACTURE = {"location": "right_arm", "kind": "broken", "characteristic": "str", "points": 2, "weeks": 3}


def do(table, name, scene=None, **fields):
    return table.send(table.referee, reverse(f"scene_{name}", args=[(scene or table.scene).pk]), **fields)


def test_an_injury_is_on_the_sheet_and_only_the_posts_readers_get_its_link(table):
    cellar = table.open("Cellar", table.red)
    do(table, "injury", cellar, warrior=table.red.pk, text="The hidden trap springs.", **FRACTURE)
    address, sheet = cellar.posts.get().get_absolute_url(), table.red.get_absolute_url()
    table.red.refresh_from_db()
    assert table.red.main is None
    assert "Fracture (right arm). −2 STR, mends in 3 weeks" in table.cards(table.ana, address)[0]
    assert told(table.ana, Kind.INJURED) == ["Aulus has been injured | Fracture (right arm)"]
    # The injury, its line in the history, and the sword that he put down.
    assert len(table.read(table.ana, sheet).find_all("a", href=address)) == 3
    for viewer in (table.ben, None):
        page = str(table.read(viewer, sheet))
        assert "Fracture (right arm)" in page
        assert cellar.get_absolute_url() not in page
        assert "trap" not in page


def test_rest_and_a_cure(table):
    do(table, "injury", warrior=table.red.pk, **FRACTURE)
    do(table, "rest", warriors=[table.red.pk, table.blue.pk], weeks=2)
    table.red.refresh_from_db()
    injury = table.red.injuries.get()
    assert (injury.weeks, injury.warrior.weeks) == (1, 2)
    assert [do(table, "cure", injury=injury.pk).status_code for _tab in range(2)] == [302, 422]
    _hurt, rested, healed = table.cards(None)
    assert rested == "Aulus · Rested for 2 weeks. Brennus · Rested for 2 weeks."
    assert (table.red.injuries.get().weeks, "Healed" in healed) == (0, True)


def test_a_refusal_posts_nothing_and_keeps_the_words(table):
    table.start()
    for fields in (
        FRACTURE | {"warrior": table.red.pk},
        FRACTURE | {"warrior": table.green.pk, "characteristic": ""},
    ):
        reply = do(table, "injury", text="Down the stairs.", **fields)
        assert (reply.status_code, "Down the stairs." in reply.text) == (422, True)
    assert not table.scene.posts.exists()


def test_the_offline_zip_has_the_cards_and_the_link(table):
    table.faces = [4]
    do(table, "injury", warrior=table.red.pk, text="[dice=Fall]1d6[/dice]", **FRACTURE)
    ask_check(user=table.referee, scene=table.scene, warriors=[table.red.pk], asked=CheckTerms("per"))
    with build_zip(table.ana, seat_of(table.ana, table.campaign)) as file, ZipFile(file) as archive:
        scene = archive.read(name := f"scene-{table.scene.pk}.html").decode()
        assert name in archive.read(f"warrior-{table.red.pk}.html").decode()
    assert all(words in scene for words in ("Fall", "Fracture (right arm)", "Yet to roll"))
    assert "<form" not in scene
