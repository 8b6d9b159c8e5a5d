import errno
import hashlib
import json
import os
import re
import shutil
import signal
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from palestra.hosting import folder_locks
from palestra.hosting.backups import archive
from tests.factories import UserFactory
from tests.migrated import migrated_folder
from tests.palestra.hosting.test_serve import NEWCOMER, only_line
from tests.palestra.hosting.test_worker import eventually

pytestmark = pytest.mark.sqlite

DATABASE, MANIFEST = "palestra.sqlite3", "palestra-backup.json"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def names_in(path):
    return [name for (name,) in sql(path, "SELECT username FROM accounts_user ORDER BY id")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.migrated
def test_a_site_is_backed_up_while_it_serves_and_comes_back_whole(palestra):
    server = palestra.serve()
    session = re.search(r"sessionid=\w+", str(server.submit("/accounts/signup/", NEWCOMER).headers))[0]
    portrait = palestra.data / "uploads" / "portraits" / "Íñigo.webp"
    portrait.parent.mkdir(parents=True)
    portrait.write_bytes(b"a portrait")

    assert palestra.run("backup", "site.zip").returncode == 0

    assert stat.S_IMODE((palestra.folder / "site.zip").stat().st_mode) == 0o600
    server.submit("/accounts/signup/", NEWCOMER | {"username": "ben", "email": "ben@example.org"})
    assert "Stop it first" in only_line(palestra.run("restore", "site.zip"))
    # Killed, it leaves a log that must not be played into the restored database.
    os.killpg(server.process.pid, signal.SIGKILL)
    assert eventually(lambda: is_free(palestra.data))
    portrait.write_bytes(b"a later one")
    (palestra.data / "secret_key").write_text("another key")

    restored = palestra.run("restore", "site.zip")

    kept = Path(restored.stdout.rpartition(" is in ")[2].strip())
    assert names_in(kept / DATABASE) == ["ana", "ben"]
    assert (kept / portrait.relative_to(palestra.data)).read_bytes() == b"a later one"
    assert names_in(palestra.data / DATABASE) == ["ana"]
    assert portrait.read_bytes() == b"a portrait"
    assert b"ana@example.org" in palestra.serve().fetch("/accounts/email/", headers={"Cookie": session}).body


def is_free(folder):
    try:
        with folder_locks.exclusive_lock(folder):
            return True
    except folder_locks.Unavailable:
        return False


def test_serve_backs_up_before_it_migrates_and_only_then(palestra):
    assert "There is no site" in only_line(palestra.run("backup", "site.zip"))
    shutil.copy(migrated_folder() / DATABASE, palestra.data)
    palestra.run("migrate", "sessions", "zero")
    assert not (palestra.data / "backups").exists()

    server = palestra.serve()

    (backup,) = (palestra.data / "backups").iterdir()
    assert str(backup) in server.log.read_text()
    assert palestra.run("restore", backup, DATA=palestra.folder / "older").returncode == 0
    sessions = "SELECT name FROM sqlite_master WHERE name = 'django_session'"
    assert sql(palestra.data / DATABASE, sessions)
    assert not sql(palestra.folder / "older" / DATABASE, sessions)


FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('combat', '9999_x', '2100-01-01')"
)


def test_serve_migrates_nothing_that_it_cannot_back_up_or_does_not_know(palestra):
    palestra.run("migrate", "contenttypes")
    (palestra.data / "backups").write_text("A file is in the way.")
    assert "Cannot write" in only_line(palestra.run("serve"))
    assert sql(palestra.data / DATABASE, "SELECT DISTINCT app FROM django_migrations") == [("contenttypes",)]

    sql(palestra.data / DATABASE, FROM_THE_FUTURE)
    assert "newer Palestra" in only_line(palestra.run("serve"))


@pytest.fixture
def data(transactional_db, settings, tmp_path):
    """Backups read the test's database. Restores write here, where something else stands."""
    UserFactory(username="ana")
    settings.DATA = tmp_path / "data"
    (settings.DATA / "uploads").mkdir(parents=True)
    for name in (DATABASE, "secret_key", "uploads/face.webp"):
        (settings.DATA / name).write_text(f"The present {name}")
    return settings.DATA


@pytest.fixture
def backup(data, tmp_path):
    call_command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def repack(path, files=None, listed=True, **manifest):
    with ZipFile(path) as old:
        entries = {name: old.read(name) for name in old.namelist()} | (files or {})
    label = json.loads(entries[MANIFEST]) | manifest
    for name, content in (files or {}).items() if listed else ():
        label["files"][name] = hashlib.sha256(content).hexdigest()
    with ZipFile(path, "w") as new:
        for name, content in (entries | {MANIFEST: json.dumps(label)}).items():
            if content is not None:
                new.writestr(name, content)


def flip(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 0xFF
    path.write_bytes(content)


def from_a_later_release(path):
    with ZipFile(path) as old:
        database = Path(old.extract(DATABASE, path.parent))
    sql(database, FROM_THE_FUTURE)
    repack(path, {DATABASE: database.read_bytes()})


SPOILT = {
    "missing": (Path.unlink, "Cannot read"),
    "empty": (lambda path: path.write_bytes(b""), "not a file made by"),
    "text": (lambda path: path.write_text("name,attack\n"), "not a file made by"),
    "another zip": (lambda path: ZipFile(path, "w").close(), "not a file made by"),
    "cut in half": (lambda path: path.write_bytes(path.read_bytes()[:3000]), "cut off"),
    "cut by a byte": (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut off"),
    "flipped byte": (lambda path: flip(path, 3000), "palestra.sqlite3 is not as it was saved"),
    "edited": (lambda path: repack(path, {"secret_key": b"x"}, listed=False), "secret_key is not as it was"),
    "lost upload": (lambda path: repack(path, {"uploads/face.webp": None}, listed=False), "face.webp is not"),
    "no database": (lambda path: repack(path, {DATABASE: b"Not one. " * 200}), "database cannot be read"),
    "stray file": (lambda path: repack(path, {"uploads/../../x": b"x"}), "not those of a data folder"),
    "bad manifest": (lambda path: repack(path, made="soon"), "list of files cannot be read"),
    "newer format": (lambda path: repack(path, version=2, made=None), "version 2, which needs a newer"),
    "newer release": (from_a_later_release, "made by a newer Palestra"),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_bad_file_is_named_for_what_it_is_and_changes_nothing(data, backup, fault):
    spoil, message = SPOILT[fault]
    spoil(backup)
    before = contents(data)
    with pytest.raises(CommandError, match=message):
        call_command("restore", backup)
    assert contents(data) == before


def test_no_flipped_byte_gives_a_traceback_or_wrong_data(backup, tmp_path):
    whole = backup.read_bytes()
    files = archive.unpack(backup, tmp_path / "whole").files
    for at in (*range(80), *range(len(whole) - 800, len(whole), 3)):
        backup.write_bytes(whole)
        flip(backup, at)
        with suppress(CommandError), TemporaryDirectory() as folder:
            assert archive.unpack(backup, Path(folder)).files == files


def test_a_restore_that_cannot_move_a_file_leaves_the_site_as_it_was(data, backup, monkeypatch):
    rename, before = Path.rename, contents(data)

    def on_another_disk(path, target):
        if path.name == "secret_key":
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", on_another_disk)
    with pytest.raises(CommandError, match="cross-device"):
        call_command("restore", backup)
    assert contents(data) == before


def test_an_interrupted_restore_keeps_everyone_out_until_it_is_run_again(data, backup, monkeypatch):
    rename = Path.rename

    def die_at_the_key(path, target):
        if path.name == "secret_key":
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Path, "rename", die_at_the_key)
        call_command("restore", backup)
    with pytest.raises(folder_locks.Unavailable, match="interrupted"), folder_locks.shared_lock(data):
        pass

    call_command("restore", backup)

    with folder_locks.shared_lock(data):
        assert names_in(data / DATABASE) == ["ana"]
    assert [path.read_text() for path in data.glob(f"backups/*/{DATABASE}")] == [f"The present {DATABASE}"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (DATABASE, "is not a backup"),
        (".", "is not a backup"),
        ("nowhere/site.zip", "Cannot write the backup"),
        ("static/site.zip", "The site serves"),
        ("uploads/site.zip", "The site serves"),
    ],
)
def test_a_backup_goes_nowhere_that_would_do_harm(data, name, message):
    before = contents(data)
    with pytest.raises(CommandError, match=message):
        call_command("backup", data / name)
    assert contents(data) == before


def test_a_backup_replaces_an_earlier_one_only_if_it_succeeds(data, backup):
    UserFactory(username="ben")
    call_command("backup", backup)
    (data / "secret_key").unlink()
    with pytest.raises(CommandError):
        call_command("backup", backup)

    call_command("restore", backup)

    assert names_in(data / DATABASE) == ["ana", "ben"]
    assert sorted(path.name for path in backup.parent.iterdir()) == ["data", "site.zip"]


def test_a_portrait_replaced_during_a_backup_makes_it_start_again(data, tmp_path, monkeypatch):
    pack = archive.pack

    def replace_and_pack(target, files):
        if (data / "uploads/face.webp").exists():
            (data / "uploads/face.webp").rename(data / "uploads/new.webp")
        pack(target, files)

    monkeypatch.setattr(archive, "pack", replace_and_pack)
    call_command("backup", tmp_path / "site.zip")

    with ZipFile(tmp_path / "site.zip") as saved:
        assert saved.namelist() == [DATABASE, "secret_key", "uploads/new.webp", MANIFEST]
