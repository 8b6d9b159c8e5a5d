"""A name and an address belong to one account, in any case, and the database sees to it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.models import EmailAddress
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from campaigns.accounts.forms import AddAddressForm, SignUpForm
from campaigns.accounts.models import User
from tests.factories import PASSWORD, UserFactory


def all_checked_before_any_is_saved(monkeypatch, form_class, requests):
    checked, save = threading.Barrier(len(requests), timeout=60), form_class.save

    def wait_and_save(form, request):
        checked.wait()
        return save(form, request)

    def send(request):
        client, path, fields = request
        try:
            return client.post(path, fields)
        finally:
            connection.close()

    monkeypatch.setattr(form_class, "save", wait_and_save)
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("field", "people"),
    [
        ("username", [("Inés", "a@x.org"), ("Inés", "b@x.org"), ("inés", "c@x.org"), ("INÉS", "d@x.org")]),
        ("email", [("ana", "a@x.org"), ("ben", "a@x.org"), ("cid", "A@x.org"), ("dan", "a@X.org")]),
    ],
)
def test_of_simultaneous_sign_ups_one_is_made_and_the_rest_are_told_why(monkeypatch, field, people):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    requests = [
        (Client(), "/accounts/signup/", {"username": name, "email": address, **passwords})
        for name, address in people
    ]

    replies = all_checked_before_any_is_saved(monkeypatch, SignUpForm, requests)

    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 302]
    assert sum(f'id="id_{field}_error"' in reply.text for reply in replies) == 3
    assert (User.objects.count(), EmailAddress.objects.count()) == (1, 1)
    login = {"login": User.objects.get().username.swapcase(), "password": PASSWORD}
    assert Client().post("/accounts/login/", login).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_two_who_add_one_address_at_once_one_gets_it(monkeypatch):
    clients = [Client(), Client()]
    for client in clients:
        client.force_login(UserFactory())
    requests = [(client, "/accounts/email/", {"action_add": "", "email": "Our@x.org"}) for client in clients]

    replies = all_checked_before_any_is_saved(monkeypatch, AddAddressForm, requests)

    assert sum("already registered" in reply.text for reply in replies) == 1
    assert EmailAddress.objects.filter(email="our@x.org").count() == 1


@pytest.mark.django_db
def test_the_database_refuses_a_pair_however_it_is_written():
    first, second = UserFactory(username="Íñigo", email="a@x.org"), UserFactory()
    EmailAddress.objects.create(user=first, email="a@x.org")
    second.username = "íñigo"
    for write in (
        lambda: User.objects.bulk_create([User(username="ÍÑIGO")]),
        lambda: second.save(update_fields=["username"]),
        lambda: UserFactory(email="A@x.org"),
        lambda: EmailAddress.objects.create(user=second, email="A@x.org"),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            write()


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_parts_the_pairs_that_exist(caplog):
    password, long = UserFactory.build().password, "x" * 30
    old = migrate([("accounts", "0001_initial")])
    try:
        for name, address, verified, *others in [
            ("Ines", "shared@x.org", False),
            ("ines", "shared@x.org", True),
            ("INES-2", "Shared@x.org", False, "spare@x.org"),
            ("Íñigo", "twice@x.org", False, "TWICE@x.org"),
            ("íñigo", "twice@x.org", False),
            (long, "Long@x.org", True, "later@x.org"),
            (long.upper(), "later@x.org", False),
        ]:
            user = old.get_model("accounts", "User").objects.create(
                username=name, email=address, password=password
            )
            addresses = old.get_model("account", "EmailAddress").objects
            addresses.create(user_id=user.pk, email=address, verified=verified, primary=True)
            for other in others:
                addresses.create(user_id=user.pk, email=other)
    finally:
        migrate()

    assert list(User.objects.order_by("pk").values_list("username", "email")) == [
        ("Ines", ""),
        ("ines-3", "shared@x.org"),
        ("INES-2", "spare@x.org"),
        ("Íñigo", "twice@x.org"),
        ("íñigo-2", ""),
        (long, "long@x.org"),
        ("X" * 28 + "-2", "later@x.org"),
    ]
    kept = EmailAddress.objects.values_list("user", "email", "primary")
    assert set(kept) == {(user.pk, user.email, True) for user in User.objects.exclude(email="")}
    assert "The account ines is now ines-3" in caplog.text
    assert "The account Ines lost an address" in caplog.text
    for user in User.objects.all():
        client = Client()
        client.post("/accounts/login/", {"login": user.username.swapcase(), "password": PASSWORD})
        assert client.session["_auth_user_id"] == str(user.pk)
