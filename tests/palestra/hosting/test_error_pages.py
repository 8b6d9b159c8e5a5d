import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404, HttpResponse
from django.test import Client
from django.urls import path

from palestra import urls
from tests.factories import UserFactory

PROSE = "\nÍñigo lunges. </textarea><b>& falls</b>"


def failing(error):
    def view(request):
        raise error

    return view


@pytest.fixture(autouse=True)
def _faulty_site(db, settings):
    class Routes:
        urlpatterns = [
            path("400/", failing(BadRequest())),
            path("403/", failing(PermissionDenied("Only <Ana> can do that."))),
            path("404/", failing(Http404("No secret campaign matches"))),
            path("500/", failing(RuntimeError("secret detail"))),
            path("upload/", lambda request: HttpResponse(request.FILES["picture"].read())),
            *urls.urlpatterns,
        ]

    settings.ROOT_URLCONF = Routes


def main(response):
    return BeautifulSoup(response.content, "html.parser").main


def kept(response):
    return main(response).textarea.text.removeprefix("\n")


@pytest.mark.parametrize(
    ("status", "english", "spanish"),
    [
        (400, "We could not read that", "No hemos podido leer eso"),
        (403, "The gate is barred", "La puerta está atrancada"),
        (404, "Nothing here but sand", "Aquí solo hay arena"),
        (500, "We fumbled", "Hemos cometido una pifia"),
    ],
)
def test_each_page_is_ours_and_in_the_readers_language(status, english, spanish):
    client = Client(raise_request_exception=False)
    for language, heading in {"en": english, "es": spanish}.items():
        response = client.get(f"/{status}/", headers={"Accept-Language": language})

        assert (response.status_code, main(response).h1.text) == (status, heading)
        assert main(response).textarea is None
        assert "secret" not in response.text


def test_a_refusal_says_why(client):
    assert "Only <Ana> can do that." in main(client.get("/403/")).text


@pytest.mark.parametrize("address", ["/400/", "/403/", "/404/", "/no-such-route/"])
def test_a_post_that_is_turned_away_shows_its_text_back(client, address):
    assert kept(client.post(address, {"text": PROSE})) == PROSE


def test_an_expired_form_shows_its_text_back():
    response = Client(enforce_csrf_checks=True).post("/upload/", {"text": PROSE})

    assert (response.status_code, main(response).h1.text) == (403, "That form has expired")
    assert kept(response) == PROSE


def test_a_missing_page_offers_only_a_stranger_to_sign_in(client):
    assert main(client.get("/404/?a=1&b=2")).find(href="/accounts/login/?next=/404/%3Fa%3D1%26b%3D2")

    client.force_login(UserFactory())
    assert "Sign in" not in main(client.get("/404/")).text


def test_signing_in_after_a_post_leads_back_to_the_page_with_the_form(client):
    user = UserFactory()
    response = client.post("/404/", {"text": PROSE}, headers={"Referer": "http://testserver/fights/3/"})
    client.force_login(user)

    assert client.get(main(response).find("a", string="Sign in")["href"]).url == "http://testserver/fights/3/"


def test_an_upload_within_the_limit_arrives_whole(client, settings):
    settings.UPLOAD_LIMIT = 100_000

    response = client.post("/upload/", {"picture": SimpleUploadedFile("a.png", b"x" * 100_000)})

    assert response.content == b"x" * 100_000


def test_an_upload_over_the_limit_is_refused_and_the_text_after_it_kept(client, settings):
    settings.UPLOAD_LIMIT = 100_000

    response = client.post(
        "/upload/", {"picture": SimpleUploadedFile("a.png", b"x" * 100_001), "text": PROSE}
    )

    assert (response.status_code, kept(response)) == (413, PROSE)


@pytest.mark.parametrize("address", ["/accounts/login/", "/no-such-route/"])
@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("text=" + "a" * 20_000, "application/x-www-form-urlencoded"),
        ("a=1&" * 2000, "application/x-www-form-urlencoded"),
        ("text=a", "application/x-www-form-urlencoded; charset=latin-1"),
        ("rubbish", "multipart/form-data"),
    ],
    ids=["too long", "too many fields", "wrong charset", "no boundary"],
)
def test_a_body_that_cannot_be_read_is_a_400(settings, address, body, kind):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000

    response = Client(enforce_csrf_checks=True).post(address, body, content_type=kind)

    assert (response.status_code, main(response).h1.text) == (400, "We could not read that")


def test_a_query_that_cannot_be_read_is_a_400(client):
    assert client.get("/accounts/login/?" + "a=1&" * 2000).status_code == 400


def test_too_many_tries_get_our_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    client.post("/accounts/login/")

    response = client.post("/accounts/login/")

    assert (response.status_code, main(response).h1.text) == (429, "Catch your breath")
