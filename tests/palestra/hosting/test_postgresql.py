"""The move from SQLite, and the recipes of docs/operators/durability.md, run as they are printed."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.databases import scratch_database
from tests.migrated import migrated_folder
from tests.palestra.hosting.conftest import MANAGE, PATIENCE
from tests.palestra.hosting.test_serve import NEWCOMER, only_line

pytestmark = pytest.mark.postgresql

# The highest id that was ever given belongs to a row that is gone.
A_DELETED_USER = """
from campaigns.accounts.models import User
User.objects.create(pk=500, username="gone").delete()
"""
PLAY_ON = """
from campaigns.accounts.models import User
from combat.engine.decisions import Answer
from combat.fights.services.playing import answer
from combat.models import Fight
from combat.selectors.states import state_of
from palestra.demo.campaign import play

fight = Fight.objects.get(pk={fight})
while decision := state_of(fight).decision:
    user = fight.waits_for or User.objects.get(username="marta")
    answer(user=user, fight=fight, reply=Answer(decision.id, decision.default))
print(fight.status, User.objects.create(username="next").pk)
# A second demo adds to every table that the first one filled.
play()
"""


def follow(palestra, heading, **variables):
    manual = (MANAGE.parent / "docs/operators/durability.md").read_text()
    recipe = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    script = f'palestra() {{ "$0" "{MANAGE}" "$@"; }}\n{recipe}'
    command = ["bash", "-ec", script, sys.executable]
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE, **palestra.options(variables))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def shell(palestra, program):
    done = palestra.run("shell", "-v0", "-c", program)
    assert done.returncode == 0, done.stderr
    return done.stdout


def written_down(palestra, viewer=None):
    shell(
        palestra, f"from tests.palestra.hosting.tour import write_down; write_down('seen.json', {viewer!r})"
    )
    return json.loads((palestra.folder / "seen.json").read_text())


def test_the_whole_demo_moves_and_play_goes_on(palestra):
    url, palestra.database_url = palestra.database_url, ""
    shutil.copytree(migrated_folder(), palestra.data)
    demo = json.loads(palestra.run("demo", "--json").stdout)
    shell(palestra, A_DELETED_USER)
    before = written_down(palestra, demo["referee"])
    palestra.database_url = url

    assert "All agree" in follow(palestra, "Moving from SQLite")

    after = written_down(palestra, demo["referee"])
    assert len(before["rows"]["combat.Event"]) > 100
    assert after["rows"] == before["rows"]
    assert len(before["pages"]) > 50
    assert after["pages"] == before["pages"]
    assert shell(palestra, PLAY_ON.format(fight=demo["fights"]["open"].split("/")[2])) == "closed 501\n"
    assert palestra.run("check_fights").returncode == 0
    assert "holds a site already" in only_line(palestra.run("move_to_postgres"))


def test_a_move_that_cannot_be_made_says_why_and_can_be_tried_again(palestra):
    assert "no SQLite database" in only_line(palestra.run("move_to_postgres"))
    url, palestra.database_url = palestra.database_url, ""
    assert "Set DATABASE_URL" in only_line(palestra.run("move_to_postgres"))
    shutil.copy(migrated_folder() / "palestra.sqlite3", palestra.data)
    shell(
        palestra,
        "from tests.factories import *; UserFactory(username='ana'); CampaignFactory(name='x' * 81)",
    )
    palestra.database_url = url

    assert "Cannot copy the table campaigns_campaign" in only_line(palestra.run("move_to_postgres"))

    with closing(sqlite3.connect(palestra.data / "palestra.sqlite3")) as source, source:
        source.execute("UPDATE campaigns_campaign SET name = 'The Pit'")
    assert palestra.run("move_to_postgres").returncode == 0
    with psycopg.connect(url) as target:
        assert target.execute("SELECT username FROM accounts_user").fetchall() == [("ana",)]


@pytest.mark.migrated
def test_the_recipes_back_up_a_serving_site_and_bring_it_back(palestra):
    server = palestra.serve()
    session = re.search(r"sessionid=\w+", str(server.submit("/accounts/signup/", NEWCOMER).headers))[0]
    shell(palestra, "from tests.combat.duels import Duel; Duel().start()")
    (palestra.data / "uploads").mkdir(exist_ok=True)
    (palestra.data / "uploads" / "face.webp").write_bytes(b"a portrait")

    follow(palestra, "Backing up PostgreSQL")

    assert "pg_dump" in only_line(palestra.run("backup", "site.zip"))
    server.process.terminate()
    server.process.wait()
    with scratch_database() as palestra.database_url:
        palestra.data = palestra.folder / "elsewhere"
        assert "Fights checked: 1. All agree" in follow(palestra, "Restoring PostgreSQL")
        assert (palestra.data / "uploads" / "face.webp").read_bytes() == b"a portrait"
        restored = palestra.serve()
        assert b"ana@example.org" in restored.fetch("/accounts/email/", headers={"Cookie": session}).body


def test_a_database_that_is_not_there_gets_one_line_with_no_password(palestra):
    palestra.database_url = palestra.database_url.replace("@", ":hunter2@") + "_missing"
    for command in ("serve", "worker", "check_fights"):
        line = only_line(palestra.run(command))
        assert "Cannot use the database at DATABASE_URL" in line
        assert "hunter2" not in line
