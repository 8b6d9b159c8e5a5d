"""Run inside `palestra shell`, on the demo: writes down all that the site holds, and all that it shows."""

import json
import re
from datetime import datetime
from pathlib import Path

import time_machine
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import transaction
from django.db.models import Max
from django.test import Client

from campaigns.accounts.models import User
from combat.models import Fight

PAGES_OF_A_KIND = 3


def rows():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def pages(username):
    client, queue, found, kinds = Client(headers={"host": "localhost"}), ["/"], {}, []
    client.force_login(User.objects.get(username=username))
    for path in queue:
        response = client.get(path)
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            found[path] = response.status_code
            continue
        page = BeautifulSoup(response.content, "html.parser")
        found[path] = list(page.stripped_strings)
        for link in page.select("a[href^='/']:not([href^='/accounts/'])"):
            address = link["href"].partition("#")[0]
            kind = re.sub(r"\d+", "0", address)
            if address not in queue and kinds.count(kind) < PAGES_OF_A_KIND:
                queue.append(address)
                kinds.append(kind)
    return found


def write_down(path, viewer=None):
    seen = {"rows": rows()}
    if viewer:
        latest: datetime = Fight.objects.aggregate(at=Max("updated"))["at"]
        with time_machine.travel(latest, tick=False), transaction.atomic():
            seen["pages"] = pages(viewer)
            transaction.set_rollback(True)
    Path(path).write_text(json.dumps(seen, default=str))
