"""Reporting a picture, and running the site from a phone."""

import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from campaigns.jobs.running import run_jobs
from campaigns.pictures.services import upload_picture
from palestra.hosting.backups.kept import backups_folder
from tests.browser.test_accessibility import Auditor
from tests.campaigns.scenes.tavern import Tavern
from tests.every_address.world import picture
from tests.factories import PASSWORD, UserFactory


@pytest.mark.sqlite
def test_a_picture_is_reported_and_hidden_and_a_backup_is_downloaded(visitor, live_server):
    tavern, operator, page = Tavern(), UserFactory(is_staff=True), visitor("es")
    jug = upload_picture(user=tavern.ana, campaign=tavern.campaign, upload=picture(), alt="A jug")
    tavern.say(tavern.ana, jug.markup)
    auditor = Auditor(page, live_server.url)

    auditor.open(tavern.ben, tavern.scene.get_absolute_url())
    page.locator("a.picture").click()
    page.get_by_role("button", name="Denunciar").click()
    page.get_by_label("¿Qué tiene de malo?").fill("Es robada")
    page.get_by_label("Enviarla a quien administra").check()
    auditor.audit()
    page.get_by_role("button", name="Enviar la denuncia").click()
    expect(page.locator(".flashes")).to_contain_text("Gracias")

    for path in ("", "users/", f"users/{tavern.ana.pk}/", f"campaigns/{tavern.campaign.pk}/", "reports/"):
        auditor.open(operator, f"/operator/{path}")
        auditor.audit()
    page.get_by_role("button", name="Ocultar para siempre").click()
    expect(page.locator(".empty")).to_be_visible()
    assert not tavern.campaign.pictures.exists()

    page.get_by_role("link", name="Copias").click()
    page.get_by_role("button", name="Hacer una copia ahora").click()
    expect(page.locator("#kept")).to_contain_text("cuando esté lista")
    run_jobs()
    page.locator("#kept .rows a").click()
    page.get_by_label("Tu contraseña").fill(PASSWORD)
    auditor.audit()
    with page.expect_download() as started:
        page.get_by_role("button", name="Descargar la copia").click()
    assert "palestra.sqlite3" in ZipFile(started.value.path()).namelist()
    for path in ("backups/", "campaigns/", "log/"):
        auditor.open(operator, f"/operator/{path}")
        auditor.audit()
    shutil.rmtree(backups_folder())
    assert not auditor.found, "\n".join(auditor.found)
