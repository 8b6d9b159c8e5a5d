import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from campaigns.jobs.running import run_jobs
from campaigns.notices.models import Kind
from palestra.hosting.backups import archive, disk, kept
from palestra.hosting.backups.schedule import back_up_if_due, current_schedule
from palestra.operator.models import LogEntry
from palestra.operator.services.backups import ask_for_backup, set_schedule
from tests.databases import scratch_database
from tests.factories import PASSWORD, UserFactory
from tests.notices import told


@pytest.fixture
def operator(transactional_db, client, clock):
    user = UserFactory(is_staff=True)
    client.force_login(user)
    yield user
    shutil.rmtree(kept.backups_folder(), ignore_errors=True)


def scheduled_days():
    return [backup.taken.day for backup in kept.kept_backups() if backup.is_scheduled]


@pytest.mark.sqlite
def test_he_takes_one_and_downloads_it_with_his_password_and_users_are_told_once(operator, client):
    user = UserFactory()
    for _press in range(2):
        client.post(reverse("operator_take_backup"))
    run_jobs()
    (backup,) = kept.kept_backups()
    address = reverse("operator_backup", args=[backup.name])
    assert address in client.get(reverse("operator_backups")).text
    assert client.post(address, {"password": "wrong"}).status_code == 422
    assert told(user) == []

    for _download in range(2):
        archive = ZipFile(BytesIO(client.post(address, {"password": PASSWORD}).getvalue()))
        assert user.email.encode() in archive.read("palestra.sqlite3")
    assert told(user, Kind.BACKUP) == ["Whoever runs this site has downloaded a backup of it"]
    client.post(address, {"password": PASSWORD, "delete": "1"})
    assert kept.kept_backups() == []
    acts = LogEntry.objects.order_by("pk").values_list("act", flat=True)
    assert list(acts) == ["back_up", "wrong_password", "download", "download", "delete_backup"]


@pytest.mark.sqlite
def test_a_schedule_keeps_its_number_and_deletes_nothing_else(operator, client, clock):
    ask_for_backup(user=operator)
    run_jobs()
    (other := kept.backups_folder() / "scheduled-by-cron.zip").write_text("mine")
    back_up_if_due()
    assert scheduled_days() == []
    assert client.post(reverse("operator_backups"), {"hours": 24, "keep": 0}).status_code == 422
    assert client.post(reverse("operator_backups"), {"hours": 24, "keep": 2}).status_code == 302

    for _half_day in range(6):
        back_up_if_due()
        clock.shift(timedelta(hours=12))
    assert scheduled_days() == [28, 27]
    assert [backup.taken.day for backup in kept.kept_backups() if not backup.is_scheduled] == [26]
    assert other.exists()


@pytest.mark.sqlite
def test_the_backup_of_an_upgrade_is_listed_and_outlives_the_schedule(operator, client, clock, settings):
    (path := disk.dated_path(settings.DATA, "before-upgrade", ".zip")).write_text("as it was")
    set_schedule(user=operator, hours=24, keep=1)
    for _day in range(2):
        back_up_if_due()
        clock.shift(timedelta(days=1))
    assert scheduled_days() == [27]
    assert client.get(reverse("operator_backups")).text.count("Before an upgrade") == 1
    download = client.post(reverse("operator_backup", args=[path.stem]), {"password": PASSWORD})
    assert download.getvalue() == b"as it was"


@pytest.mark.sqlite
def test_of_four_workers_one_takes_it(operator, clock, monkeypatch):
    set_schedule(user=operator, hours=6, keep=9)
    taken, together = [], threading.Barrier(4)
    monkeypatch.setattr(
        kept, "write_backup", lambda target, real=kept.write_backup: taken.append(real(target))
    )

    def work(_number):
        together.wait()
        back_up_if_due()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert (len(taken), scheduled_days()) == (1, [26])


@pytest.mark.sqlite
def test_a_failure_deletes_nothing_is_shown_and_is_tried_again(operator, client, clock, monkeypatch):
    set_schedule(user=operator, hours=24, keep=1)
    back_up_if_due()
    clock.shift(timedelta(days=1))
    with monkeypatch.context() as patch:
        patch.setattr(kept, "SPARE_BYTES", 10**18)
        back_up_if_due()
    assert scheduled_days() == [26]
    assert "no room" in client.get(reverse("operator_backups")).text
    clock.shift(timedelta(hours=1))
    back_up_if_due()
    assert (scheduled_days(), current_schedule().fault) == ([27], "")


@pytest.mark.postgresql
def test_on_postgresql_it_holds_a_dump_that_pg_restore_takes(operator, client, tmp_path):
    client.post(reverse("operator_take_backup"))
    run_jobs()
    set_schedule(user=operator, hours=24, keep=1)
    back_up_if_due()
    assert sorted(backup.is_scheduled for backup in kept.kept_backups()) == [False, True]
    backup = kept.kept_backups()[0]
    sent = client.post(reverse("operator_backup", args=[backup.name]), {"password": PASSWORD})
    ZipFile(BytesIO(sent.getvalue())).extractall(tmp_path)
    assert (tmp_path / "secret_key").exists()
    with scratch_database() as url:
        subprocess.run(
            ["pg_restore", "--no-owner", f"--dbname={url}", tmp_path / "palestra.dump"], check=True
        )
        with psycopg.connect(url) as restored:
            assert restored.execute("SELECT email FROM accounts_user").fetchall() == [(operator.email,)]
    with pytest.raises(CommandError, match="pg_restore restores"):
        archive.unpack(backup.path, tmp_path)


@pytest.mark.postgresql
def test_on_postgresql_the_pages_say_why_there_is_none(operator, client, monkeypatch, settings, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for page in ("operator", "operator_backups"):
        shown = client.get(reverse(page)).text
        assert "until pg_dump is installed" in shown
        assert reverse("operator_take_backup") not in shown

    (program := tmp_path / "pg_dump").write_text("#!/bin/sh\necho server version mismatch >&2; exit 1")
    program.chmod(0o700)
    client.post(reverse("operator_take_backup"))
    run_jobs()
    assert "server version mismatch" in client.get(reverse("operator_backups")).text
    assert list(kept.backups_folder().iterdir()) == []

    settings.BUCKET, settings.REDIS_URL = {"bucket_name": "club"}, "unix:///unused"
    assert "several machines" in kept.obstacle_to_backups()
