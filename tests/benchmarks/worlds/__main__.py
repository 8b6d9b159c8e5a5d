"""Fills a database for a benchmark, through the real services, and prints what a browser needs."""

# ruff: noqa: E402 (models can be imported only once Django is set up)

import json
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "palestra.settings"
django.setup()

from django.core.management import call_command
from django.db import transaction

from tests.benchmarks.worlds import arena, fights, scenes

WORLDS = vars(arena) | vars(fights) | vars(scenes)

call_command("migrate", verbosity=0)
with transaction.atomic():
    made = WORLDS[sys.argv[1]](*sys.argv[2:])
print(json.dumps(made))
