"""A site that a release left behind opens whole, and play goes on.

On SQLite, the sites are the release's data folder and its backup. On PostgreSQL, they are its dump, and
its SQLite backup moved over. Each is upgraded once, and looked at before any test plays on it.
"""

import gzip
import json
import tarfile
from types import SimpleNamespace

import pytest

from tests.databases import SERVER, scratch_database
from tests.released.sites import Site
from tests.released.surface import HERE, RELEASES

# Each site runs in processes of its own.
pytestmark = pytest.mark.slow


def unpack(archive, site):
    with tarfile.open(archive) as files:
        files.extractall(site.data, filter="data")


def folder(release, site):
    unpack(release / "sqlite" / "folder.tar.gz", site)
    site.palestra("migrate")
    return release / "sqlite"


def backup(release, site):
    on_sqlite = Site(site.data)
    on_sqlite.palestra("restore", release / "sqlite" / "backup.zip")
    on_sqlite.palestra("migrate")
    if site.database_url:
        site.palestra("move_to_postgres")
    return release / "sqlite"


def dump(release, site):
    source = release / "postgresql"
    flags = ["--single-transaction", "--no-owner", "--no-privileges", f"--dbname={site.database_url}"]
    site.run("pg_restore", *flags, source / "palestra.dump")
    unpack(source / "palestra-files.tar.gz", site)
    site.palestra("migrate")
    return source


def read(path):
    return gzip.decompress(path.read_bytes())


def sites(way):
    return [pytest.param((release, way), id=f"{release}-{way.__name__}") for release in RELEASES]


MAIN_SITES = sites(dump if SERVER else folder)
# A backup holds the same rows, so the slower tests leave it out.
main_site_only = pytest.mark.parametrize("old", MAIN_SITES, indirect=True)


@pytest.fixture(scope="module", params=MAIN_SITES + sites(backup))
def old(request, tmp_path_factory):
    release, bring_back = request.param
    with scratch_database() as url:
        site = Site(tmp_path_factory.mktemp("released") / "data", url)
        facts = json.loads(read(bring_back(HERE / release, site) / "facts.json.gz"))
        with site.visited(facts["moment"]) as visit:
            visit("take_cookies", facts["cookies"])
            now = visit("observe", *(facts[key] for key in ("referee", "warriors", "fights", "portrayed")))
            yield SimpleNamespace(**facts, now=now, visit=visit)


def known_part(now, then):
    """`now`, less the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_kept(now, then):
    assert known_part(now, then) == then


def assert_fights_agree(old):
    assert "All agree" in old.visit("command", "check_fights")


def test_every_row_is_there(old):
    assert_kept(old.now["rows"], old.seen["rows"])


def test_the_cookies_still_sign_their_users_in(old):
    assert old.now["signed_in"] == {user: user for user in old.passwords}


@main_site_only
def test_a_password_still_signs_its_user_in(old):
    assert old.visit("sign_in", "hugo", old.passwords["hugo"]) != old.cookies["hugo"]
    assert old.visit("signed_in_as", "hugo") == "hugo"


def corrected(sheet):
    """Version 1 listed a bare fist, last, for a beast, which has only its natural weapon."""
    if sheet["name"] not in ("Bear", "Wolf", "Wolf 2"):
        return sheet
    numbers = sheet["numbers"]
    return sheet | {"numbers": numbers | {label: numbers[label][:-1] for label in ("Attack", "Damage")}}


def test_each_sheet_keeps_its_numbers_injuries_and_history(old):
    for warrior, sheet in old.seen["sheets"].items():
        assert_kept(old.now["sheets"][warrior], corrected(sheet))


def test_the_notices_and_the_portrait_are_kept(old):
    assert any(old.seen["notices"].values())
    assert old.now["notices"] == old.seen["notices"]
    assert old.now["portrait"] == old.seen["portrait"]


def test_each_fight_exports_what_it_did(old):
    for fight, export in old.seen["exports"].items():
        now = old.now["exports"][fight]
        assert now["version"] >= export["version"]
        assert_kept(now, export | {"version": now["version"]})


@main_site_only
def test_each_fight_opens(old):
    for fight, export in old.seen["exports"].items():
        assert export["fighters"][0]["name"] in old.visit("title", old.referee, f"/fights/{fight}/")


def test_old_talk_and_fights_are_found(old):
    assert any("remark=" in link for link in old.visit("found", old.referee, "challenge+dare"))
    name = next(iter(old.seen["exports"].values()))["fighters"][0]["name"]
    assert any("/fights/" in link for link in old.visit("found", old.referee, name))


def test_each_fight_agrees_with_its_events(old):
    assert_fights_agree(old)


@main_site_only
def test_the_paused_fight_resumes(old):
    fight, before = old.paused_fight, old.seen["exports"][str(old.paused_fight)]
    players = [fighter["player"] for fighter in before["fighters"]]
    assert old.visit("take_step", players, fight) is None

    old.visit("post", old.referee, f"/fights/{fight}/resume/", {})
    player = old.visit("take_step", players, fight)

    after = old.visit("export", old.referee, fight)
    assert player in [post["author"] for post in after["posts"][len(before["posts"]) :] if post["events"]]
    assert_kept(after["events"][: len(before["events"])], before["events"])
    assert_fights_agree(old)


@main_site_only
def test_the_tournament_plays_on_to_a_champion(old):
    assert old.visit("play_tournament", old.referee, old.tournament) in old.contenders
    assert_fights_agree(old)


@main_site_only
def test_annulling_the_fatal_fight_puts_the_sheets_back(old):
    address = f"/fights/{old.fatal_fight}/"
    kinds = {line["kind"] for each in old.before_fatal_fight for line in old.now["sheets"][each]["history"]}
    assert {"injured", "experience", "died"} <= kinds

    old.visit("post", old.referee, f"{address}annul/", {"reason": "The wrong gate was opened."})

    for warrior, before in old.before_fatal_fight.items():
        now = old.visit("sheet", old.referee, warrior)
        assert_kept(now, {key: value for key, value in before.items() if key != "history"})
        (annulment,) = [line for line in now["history"] if line["kind"] == "annulled"]
        assert annulment["links"][0].startswith(address)
    assert old.visit("export", old.referee, old.fatal_fight)["fight"]["status"] == "annulled"
    assert_fights_agree(old)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", RELEASES)
def test_the_export_verifies(release, database, tmp_path):
    (file := tmp_path / "fight.json").write_bytes(read(HERE / release / database / "export.json.gz"))
    assert Site(tmp_path / "data").palestra("verify", file)
