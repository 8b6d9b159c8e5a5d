"""Every test starts in English, with every cache emptied but the three that `caches.py` keeps.

A skipped test is reported, and in CI it fails.
"""

import gc
import os
import shutil
from pathlib import Path

import polib
import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils import timezone, translation
from django.utils.translation import reloader

from palestra.hosting.database import SQLITE_FILE
from tests.caches import empty_caches
from tests.databases import SERVER, name_in, scratch_database
from tests.migrated import migrated_database, migrated_folder

TESTS = Path(__file__).parent
IN_CI = os.environ.get("CI", "").lower() in ("true", "1")
# A test that has none of these reaches no database.
DATABASE_FIXTURES = {"django_db_setup", "live_server", "palestra", "old"}
DATABASE_MARKERS = ("django_db", "postgresql")


def pytest_sessionstart():
    for source in (TESTS.parent / "palestra" / "locale").glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            polib.pofile(str(source)).save_as_mofile(str(compiled))
            # Setting Django up has already loaded the old catalogue.
            reloader.translation_file_changed(None, compiled)


def pytest_itemcollected(item):
    fixtures = set(item.fixturenames)
    if "browser" in fixtures:
        item.add_marker("browser")
    if fixtures & {"browser", "palestra"} and not item.get_closest_marker("smoke"):
        item.add_marker("slow")
    if not fixtures & DATABASE_FIXTURES and not any(map(item.get_closest_marker, DATABASE_MARKERS)):
        item.add_marker("any_database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    other = "sqlite" if SERVER else "postgresql"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    # Once started, Playwright keeps an event loop running in this thread until the session ends.
    items.sort(key=lambda item: bool(item.get_closest_marker("browser")))


def pytest_collection_finish():
    # The modules and the collected tests last until the end, so the garbage collector can skip them.
    gc.freeze()
    gc.set_threshold(20_000)


def fail_if_skipped_in_ci(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def pytest_terminal_summary(terminalreporter):
    skipped = [
        report for report in terminalreporter.stats.get("skipped", []) if "Chromium" in report.longrepr[2]
    ]
    if skipped:
        terminalreporter.write_line(
            f"Skipped the browser tests ({len(skipped)}): they need Chromium, as `chromium` on PATH.",
            yellow=True,
            bold=True,
        )


def empty_the_search_index(**signal):
    """After a test that commits, Django empties the models' tables and sends `post_migrate` with no plan."""
    if "plan" in signal:
        return
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM search_entry")
        cursor.execute("DELETE FROM search_queue")


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """Each process of a run has a copy of the migrated database."""
    with scratch_database(copy_of=SERVER and migrated_database()) as url:
        name = name_in(url) or shutil.copy(migrated_folder() / SQLITE_FILE, settings.DATA / "test.sqlite3")
        connection.settings_dict["NAME"] = name
        post_migrate.connect(empty_the_search_index, sender=apps.get_app_config("combat"))
        yield


@pytest.fixture(autouse=True)
def _clean_slate():
    # Before the test and not after, since imports and shared fixtures fill caches too.
    empty_caches()
    yield
    translation.deactivate()
    timezone.deactivate()
