"""Exporting, importing and altering a campaign's file."""

import json
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings

from palestra.transfer.claiming import claim_place
from palestra.transfer.exporting import export_campaign
from palestra.transfer.importing import import_campaign
from tests.factories import UserFactory

SAMPLE = Path(__file__).with_name("version-1.palestra")


def quietly(done, total):
    assert 0 <= done <= total


def exported(user, campaign):
    export_campaign(user=user, campaign=campaign, file=(file := BytesIO()), progress=quietly)
    return file.getvalue()


def imported(content, user=None, progress=quietly):
    return import_campaign(user=user or UserFactory(), file=BytesIO(content), progress=progress)


def place_of(campaign, person):
    return campaign.placeholders.get(user__username__startswith=f"{person} #")


def follow(campaign, *users):
    """Each takes back the place that has his name."""
    for user in users:
        claim_place(user=user, placeholder=place_of(campaign, user))


def all_that_is_stored():
    counts = {model._meta.label: model._base_manager.count() for model in apps.get_models(True)}
    return counts, {path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()}


class Unpacked:
    """A file as plain data. `rows` are those of `blocks`, by table."""

    def __init__(self, content):
        with ZipFile(BytesIO(content)) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self.text = b"".join(self.members.values()).decode(errors="replace")
        self.manifest = json.loads(self.members.pop("manifest.json"))
        self.blocks = [json.loads(line) for line in self.members.pop("rows.jsonl").splitlines()]
        self.rows = defaultdict(list)
        for block in self.blocks:
            self.rows[block["table"]] += block["rows"]

    def packed(self, method=ZIP_DEFLATED):
        with ZipFile(file := BytesIO(), "w", method) as archive:
            lines = "".join(f"{json.dumps(block)}\n" for block in self.blocks)
            members = {"manifest.json": json.dumps(self.manifest), "rows.jsonl": lines} | self.members
            for name, content in members.items():
                archive.writestr(name, content)
        return file.getvalue()
