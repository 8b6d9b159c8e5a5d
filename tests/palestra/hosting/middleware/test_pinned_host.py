import pytest
from django.test import Client

from palestra.hosting.environment import Site
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
PUBLIC = Site("arena.example.org", "http://arena.example.org:8443", secure=False)


@pytest.fixture(params=[PUBLIC, None], ids=["public", "local"])
def site(request, settings):
    """The host that a visitor may name, and where links should lead."""
    settings.SITE, settings.ALLOWED_HOSTS = request.param, [PUBLIC.host, "localhost", "127.0.0.1"]
    return (PUBLIC.host, PUBLIC.origin) if request.param else ("localhost", "http://127.0.0.1:8000")


def test_another_port_or_spelling_earns_no_more_guesses(client, site):
    host, user = site[0], UserFactory()
    for port in range(1, 11):
        client.post(
            "/accounts/login/", {"login": user.username, "password": "no"}, HTTP_HOST=f"{host}:{port}"
        )

    for other in (f"{host}:11", host.upper(), f"{host}.", "127.0.0.1"):
        page = client.post(
            "/accounts/login/", {"login": user.username, "password": PASSWORD}, HTTP_HOST=other
        )
        assert "Too many failed login attempts" in page.text


def test_a_reset_link_leads_to_the_site_whatever_the_host_header_says(client, site, mailoutbox):
    host, origin = site
    client.post("/accounts/password/reset/", {"email": UserFactory().email}, HTTP_HOST=f"{host}:666")
    assert f"{origin}/accounts/password/reset/key/" in mailoutbox[0].body
    assert ":666" not in mailoutbox[0].body


def test_signing_in_through_a_tunnel_still_works(site):
    client = Client(enforce_csrf_checks=True, HTTP_HOST="localhost:9000", HTTP_ORIGIN="http://localhost:9000")
    token = client.get("/accounts/login/").cookies["csrftoken"].value
    fields = {"login": UserFactory().username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert client.post("/accounts/login/", fields).url == "/"


def test_a_foreign_host_is_still_refused(client, site):
    assert client.get("/accounts/login/", HTTP_HOST="other.example.org").status_code == 400
