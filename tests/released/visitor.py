"""Uses a site through its addresses and commands. It runs in a process of its own: see `sites.py`."""

import hashlib
import io
import json
import re
import sys
import traceback
from contextlib import redirect_stdout
from datetime import datetime
from pkgutil import resolve_name

import django
import time_machine
from bs4 import BeautifulSoup
from django.apps import apps
from django.core.management import call_command
from django.test import Client

# These grow with every release.
BOOKKEEPING = ("auth.Permission", "contenttypes.ContentType")
MOST_STEPS = 1000
# Each user's session cookie, by name.
cookies = {}


def take_cookies(given):
    cookies.update(given)


def browser(user=None):
    client = Client(headers={"host": "localhost", "accept-language": "en"})
    if user:
        client.cookies["sessionid"] = cookies[user]
    return client


def get(user, path):
    response = browser(user).get(path)
    assert response.status_code == 200, f"{path} answered {user} with {response.status_code}"
    return response


def page(user, path):
    return BeautifulSoup(get(user, path).content, "html.parser")


def post(user, path, fields):
    response = browser(user).post(path, fields)
    said = [each.get_text() for each in BeautifulSoup(response.content, "html.parser").select("[role=alert]")]
    assert response.status_code == 302, f"{path} answered {user} with {response.status_code}: {said}"
    assert "/accounts/" not in response["Location"], f"{user} is not signed in"


def send(user, form):
    """Send a form as it is drawn."""
    fields = {}
    for field in form.select("input[name]"):
        if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            fields[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
    for field in form.select("select[name]:has(option)"):
        fields[field["name"]] = (field.select_one("option[selected]") or field.option)["value"]
    post(user, form["action"], fields)


def sign_in(user, password):
    client = browser()
    response = client.post("/accounts/login/", {"login": user, "password": password, "remember": "on"})
    assert response.status_code == 302, f"{user} could not sign in"
    cookies[user] = client.cookies["sessionid"].value
    return cookies[user]


def signed_in_as(user):
    return get(user, "/accounts/preferences/").wsgi_request.user.username


def command(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def row_counts():
    models = [each for each in apps.get_models(include_auto_created=True) if each._meta.managed]
    return {m._meta.label: m._base_manager.count() for m in models if m._meta.label not in BOOKKEEPING}


def text(element):
    return " ".join(element.get_text(" ").split())


def facts(element):
    """Its numbers, its links and what a user wrote in it. The site's own wording is free to change."""
    for stamp in (stamps := element.select("time")):
        stamp.extract()
    return {
        "numbers": re.findall(r"[-−+]?\d+", text(element)),
        "links": [link["href"] for link in element.select("a[href]")],
        "notes": [text(note) for note in element.select(".prose")],
        "times": [stamp["datetime"] for stamp in stamps],
    }


def sheet(user, warrior):
    shown = page(user, f"/warriors/{warrior}/")
    numbers = {}
    for line in shown.select(".sheet .stats > div, .sheet .sum > summary"):
        label, value = line.find_all(recursive=False)[:2]
        numbers.setdefault(text(label), []).append(text(value))
    return {
        "name": text(shown.h1),
        "status": shown.select_one(".sheet")["class"][1],
        "numbers": numbers,
        "injuries": [facts(line) for line in shown.select(".sheet-body p:has(small)")],
        "history": [
            {"id": line["id"], "kind": line["class"][0].removeprefix("timeline-"), **facts(line)}
            for line in shown.select(".timeline > li")
        ],
    }


def export_file(user, fight):
    return get(user, f"/fights/{fight}/export.json").getvalue().decode()


def export(user, fight):
    return json.loads(export_file(user, fight))


def notices(user):
    return [link["href"] for link in page(user, "/notices/").select("article h2 a")]


def portrait(user, warrior):
    address = page(user, f"/warriors/{warrior}/").select_one("img.portrait")["src"]
    return hashlib.sha256(get(user, address).getvalue()).hexdigest()


def observe(referee, warriors, fights, portrayed):
    """All that is compared with the release. Rows are counted first, since a visit may add some."""
    return {
        "rows": row_counts(),
        "signed_in": {user: signed_in_as(user) for user in cookies},
        "sheets": {warrior: sheet(referee, warrior) for warrior in warriors},
        "exports": {fight: export(referee, fight) for fight in fights},
        "notices": {user: notices(user) for user in cookies},
        "portrait": portrait(referee, portrayed),
    }


def title(user, path):
    return text(page(user, path).title)


def found(user, words):
    return [link["href"] for link in page(user, f"/search/?q={words}").select(".results a")]


def take_step(users, fight):
    """The first of `users` who is asked to accept or decide does so. Returns who, or None."""
    for user in users:
        form = page(user, f"/fights/{fight}/").select_one("form#decision, form[action$='/accept/']")
        if form:
            send(user, form)
            return user
    return None


def play_tournament(referee, tournament):
    """Play every match with the default choices. Returns the address of the champion's sheet."""
    played = set()
    while not (champion := (shown := page(referee, f"/tournaments/{tournament}/")).select_one(".laurels a")):
        waiting = set(re.findall(r'href="/fights/(\d+)/"', str(shown.select_one("#draw")))) - played
        assert waiting, f"The tournament is stuck: {text(shown.select_one('#draw'))}"
        played.add(fight := min(waiting))
        users = [*(each["player"] for each in export(referee, fight)["fighters"]), referee]
        assert any(not take_step(users, fight) for _ in range(MOST_STEPS)), f"Fight {fight} never ends"
    return champion["href"]


def main():
    """Each line of input names a function and its arguments, and is answered with a line."""
    if sys.argv[1:]:
        time_machine.travel(datetime.fromisoformat(sys.argv[1])).start()
    django.setup()
    for line in sys.stdin:
        name, arguments = json.loads(line)
        try:
            with redirect_stdout(sys.stderr):
                answer = {"result": resolve_name(name)(*arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)
