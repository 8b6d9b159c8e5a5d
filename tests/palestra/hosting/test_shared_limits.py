"""A user's limit is one count for all processes, however their requests overlap."""

import subprocess
import sys

import pytest

from tests.palestra.hosting.conftest import PATIENCE

# Sends 200 forms through the middleware on four threads, and prints how many it let through.
SENDER = """
import sys
from concurrent.futures import ThreadPoolExecutor
import django, time_machine
django.setup()
from django.test import RequestFactory
from django.urls import resolve
from campaigns.accounts.models import User
from palestra.hosting import rate_limit

rate_limit.render = lambda *arguments, **keywords: {}  # The refusal's page would need a database.
middleware = rate_limit.RateLimitMiddleware(print)

def is_let_through(_):
    request = RequestFactory().post("/")
    request.user, request.resolver_match = User(pk=1), match
    return middleware.process_view(request, match.func) is None

match = resolve("/")
print("ready", flush=True)
sys.stdin.readline()
with time_machine.travel(2_000_000_000, tick=False), ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(is_let_through, range(200))))
"""

# The same for a token's calls. Its row is made up, since there is no database.
CALLER = """
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
import django, time_machine
django.setup()
from django.test import RequestFactory
from campaigns.accounts.models import User
from palestra.api.models import Token
from palestra.api.v1 import authentication
from palestra.api.v1.errors import TooManyRequests

authentication.working_token = lambda secret: Token(user=User(pk=1), digest=secret, last_used=date.today())

def is_let_through(_):
    try:
        return bool(authentication.PersonalToken().authenticate(RequestFactory().get("/"), "secret"))
    except TooManyRequests:
        return False

print("ready", flush=True)
sys.stdin.readline()
with time_machine.travel(2_000_000_000, tick=False), ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(is_let_through, range(200))))
"""


@pytest.mark.parametrize("script", [SENDER, CALLER], ids=["forms", "api"])
@pytest.mark.any_database
def test_two_processes_at_once_let_through_exactly_the_limit(palestra, script):
    options = palestra.options({"LIMITS": "posts=300,api=300"})
    options["env"]["DJANGO_SETTINGS_MODULE"] = "palestra.settings"
    options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", script]

    with subprocess.Popen(command, **options) as first, subprocess.Popen(command, **options) as second:
        assert first.stdout.readline() == second.stdout.readline() == "ready\n"
        for process in (first, second):
            print(file=process.stdin, flush=True)
        let_through = [int(process.communicate(timeout=PATIENCE)[0]) for process in (first, second)]

    assert sum(let_through) == 300
