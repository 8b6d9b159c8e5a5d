import signal
import subprocess
import sys

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from palestra.hosting import database
from palestra.hosting.backups.scratch import clear_leftovers, scratch_folder
from palestra.hosting.tidying import tidy

# The real command, which sends itself a signal once it has copied the database.
KILLED_BACKUP = """
import os, sys
from palestra.hosting.backups import archive
from palestra.cli import main
archive.pack = lambda *_: os.kill(os.getpid(), {})
sys.argv[1:] = ["backup", "safe/site.zip"]
main()
"""


def test_expired_sign_ins_go_and_the_others_stay(db):
    for seconds in (-1, -1000, 1000):
        session = SessionStore()
        session.set_expiry(seconds)
        session.create()
    tidy()
    assert Session.objects.get().pk == session.session_key


@pytest.mark.sqlite
@pytest.mark.migrated
@pytest.mark.parametrize(
    ("number", "afterwards"),
    [(signal.SIGTERM, ()), (signal.SIGKILL, ("worker", "--once")), (signal.SIGKILL, ("backup", "other.zip"))],
)
def test_a_killed_backup_leaves_no_copy_for_good(palestra, number, afterwards):
    (safe := palestra.folder / "safe").mkdir()
    killed = subprocess.run([sys.executable, "-c", KILLED_BACKUP.format(int(number))], **palestra.options({}))
    assert killed.returncode in (-number, 128 + number)
    if afterwards:
        assert list(safe.glob("*/palestra.sqlite3"))
        assert palestra.run(*afterwards).returncode == 0
    assert [*safe.iterdir(), *palestra.data.glob(".palestra-*")] == []


def test_a_backup_under_way_is_left_alone(settings, tmp_path):
    settings.DATA = tmp_path
    with scratch_folder(tmp_path, "backup") as folder:
        (folder / "draft").touch()
        clear_leftovers()
        assert (folder / "draft").exists()
    assert list(tmp_path.iterdir()) == []


def test_which_versions_of_sqlite_have_the_wal_reset_bug():
    sound = [(3, 44, 6), (3, 44, 7), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    affected = [(3, 31, 0), (3, 44, 5), (3, 45, 0), (3, 49, 9), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    assert list(filter(database.has_wal_reset_bug, sound + affected)) == affected
