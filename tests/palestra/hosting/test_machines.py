"""Two servers with a data folder each, on one PostgreSQL, one Redis and one S3 server."""

import io
import os
import re
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import call_command
from PIL import Image

from tests.combat.duels import Duel
from tests.palestra.hosting.conftest import PATIENCE
from tests.palestra.hosting.real_servers import Visitor, share_database
from tests.palestra.hosting.services import NO_AWS, redis_server, s3_server

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

TURNS_A_MINUTE = 3


@pytest.fixture
def site(transactional_db, palestra, monkeypatch):
    for name, value in NO_AWS.items():
        monkeypatch.setenv(name, value)
    share_database(palestra)
    with (
        ExitStack() as held,
        redis_server(palestra.folder) as (redis_url, redis),
        s3_server(palestra.folder) as (s3_url, bucket),
    ):
        shared = {"REDIS_URL": redis_url, "S3_URL": s3_url, "SECRET_KEY": settings.SECRET_KEY}
        shared |= {"PROCESSES": 1, "LIMITS": f"turns={TURNS_A_MINUTE}"}

        def browser(server, user):
            headers = Visitor(server, user).headers
            address = f"http://127.0.0.1:{server.port}"
            client = httpx.Client(base_url=address, headers=headers, timeout=PATIENCE, trust_env=False)
            return held.enter_context(client)

        def machine(name):
            return shared | {"DATA": palestra.folder / name, "PORT": palestra.free_port()}

        yield SimpleNamespace(machine=machine, browser=browser, bucket=bucket, redis=redis)


def token_on(page):
    return {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}


def png():
    Image.new("RGB", (64, 64), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_two_machines_serve_one_site(palestra, site, settings):
    """One story, since starting the servers takes longer than all the rest."""
    settings.MEDIA_ROOT = palestra.folder / "exported"
    duel, settings_of = Duel().start(), [site.machine("first"), site.machine("second")]
    servers = [palestra.start(**own) for own in settings_of]
    first, second = (site.browser(server.wait_until_ready(), duel.ana) for server in servers)
    talk = f"/campaigns/{duel.campaign.pk}/talk/"

    # A page from one machine finds its style sheet on the other.
    page = first.get(talk)
    assert second.get(re.search(r"/static/\S+\.[0-9a-f]{12}\.css", page.text)[0]).status_code == 200

    # A form that reaches both at once takes effect once.
    remark = token_on(page) | {"text": "Said only once"}
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda browser: browser.post(talk, data=remark), [first, second] * 3)
    assert [reply.status_code for reply in replies] == [302] * 6
    assert duel.get(duel.ana, talk).text.count("Said only once") == 1

    # A portrait sent to one is served by the other.
    portrait = f"/warriors/{duel.red.pk}/portrait/"
    sent = first.post(f"{portrait}change/", data=token_on(page), files={"picture": ("a.png", png())})
    assert sent.status_code == 302
    (stored,) = site.bucket.glob("uploads/portraits/*")
    assert second.get(portrait).content == stored.read_bytes()

    # Whichever worker makes a zip, both machines have it.
    job = f"/campaigns/{duel.campaign.pk}/export.zip"
    assert first.get(job).status_code == 202
    address = duel.ana.jobs.get().get_absolute_url()
    while second.get(address).status_code == 202:
        time.sleep(0.2)
    for browser in (first, second):
        archive = ZipFile(io.BytesIO(browser.get(f"{address}file/").content))
        assert stored.read_bytes() in map(archive.read, archive.namelist())
    assert not [*palestra.folder.glob("*/uploads"), *palestra.folder.glob("*/jobs/*")]

    # A campaign's file is imported by whichever worker is free.
    shutil.copytree(site.bucket / "uploads", settings.MEDIA_ROOT, dirs_exist_ok=True)
    call_command("export_campaign", duel.campaign.pk, moving := palestra.folder / "moving", verbosity=0)
    upload = {"file": ("club.palestra", moving.read_bytes())}
    importing = first.post("/campaigns/import/", data=token_on(page), files=upload).headers["Location"]
    while second.get(importing).status_code == 202:
        time.sleep(0.2)
    assert duel.ana.jobs.get(kind="campaign_import").status == "done"
    assert len(list(site.bucket.glob("uploads/portraits/*"))) == 2

    second.post(f"{portrait}change/", data=token_on(page) | {"remove": "1"})
    assert not stored.exists()

    # A turn on one is told to a page that is open on the other.
    with site.browser(servers[1], duel.ben).stream("GET", f"{duel.url}live") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "retry: 3000"
        turn = duel.form(duel.ana) | token_on(page)
        assert first.post(f"{duel.url}decide/", data=turn).status_code == 302
        assert any(f"fight:{duel.fight.pk}" in line for line in lines)

    # What one machine has counted, the other refuses. A new minute may begin in between, but not twice.
    rival = [site.browser(server, duel.ben) for server in servers]

    def is_refused(browser):
        return browser.post(f"{duel.url}decide/", data={"csrfmiddlewaretoken": "t" * 32}).status_code == 429

    assert any([is_refused(rival[n == TURNS_A_MINUTE]) for n in range(TURNS_A_MINUTE + 1)][-1] for _ in "12")

    # A third that shares nothing is told of each thing.
    alone = palestra.run("serve", DATA=palestra.folder / "third")
    assert alone.returncode == 1
    assert re.findall(r"PALESTRA_(\w+)", alone.stderr) == ["SECRET_KEY", "S3_URL", "REDIS_URL"]

    # Play goes on without Redis, and the operator is told.
    os.kill(site.redis.pid, signal.SIGKILL)
    assert second.post(talk, data=remark | {"text": "Still here"}).status_code == 302
    assert "Still here" in first.get(talk).text
    assert first.get("/healthz").json()["cache"] == "down"
    report = palestra.run("doctor", **settings_of[0]).stdout
    assert "FAULT  Cache: Redis cannot be used" in report
    assert "ok     Uploads: A file was written to the bucket club" in report
    assert "dummy" not in report + "".join(server.log.read_text() for server in servers)


def test_the_uploads_of_a_site_move_to_its_new_bucket(palestra, site, settings):
    own = site.machine("data")
    settings.MEDIA_ROOT = palestra.data / "uploads"
    (warrior := Duel().red).portrait.save("old.webp", ContentFile(b"a face"))
    wrong = own | {"S3_URL": own["S3_URL"].replace("secret", "guess")}

    report = palestra.run("doctor", **wrong).stdout
    assert "FAULT  Uploads: The bucket club cannot be used" in report
    assert "palestra move_uploads" in report
    assert "None is lost" in palestra.run("move_uploads", **wrong).stderr
    assert palestra.run("worker", "--once", **wrong).returncode == 0

    assert palestra.run("move_uploads", **own).stdout == "Files moved to the bucket club: 1.\n"
    assert (site.bucket / "uploads" / warrior.portrait.name).read_bytes() == b"a face"
    assert not list(settings.MEDIA_ROOT.rglob("*.webp"))
