"""Helpers for the commands about users: finding one by name, and reporting a service's error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from campaigns.accounts.adapter import users_named
from campaigns.accounts.models import User


def user_named(name: str) -> User:
    if user := users_named(name).first():
        return user
    raise CommandError(f"Nobody is called {name}.")


def read_password() -> str:
    return getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        raise CommandError(" ".join(refusal.messages)) from None
