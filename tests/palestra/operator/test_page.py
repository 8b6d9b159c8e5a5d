from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.models import Role
from campaigns.notices.models import Kind
from campaigns.notices.services.letter_delivery import send_letters_due
from palestra.accounts.services import delete_account
from palestra.hosting.worker import sweep_once
from palestra.operator.models import LogEntry
from palestra.operator.services import backups, mail, people
from tests.campaigns.scenes.tavern import Tavern
from tests.every_address.table import OPERATOR
from tests.factories import PASSWORD, UserFactory, member
from tests.notices import told


@pytest.fixture
def site(db):
    site = Tavern(name="Ítaca", public=False, description="Marker of the pitch")
    site.operator = UserFactory(username="olga", is_staff=True)
    return site


def read(site, name, *args, query=""):
    return site.read(site.operator, reverse(name, args=args) + query)


def send(site, name, *args, **fields):
    return site.send(site.operator, reverse(name, args=args), **fields)


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("act", flat=True))


def test_one_command_makes_the_first_operator_and_another_unmakes_him(db, monkeypatch, client):
    monkeypatch.setattr("sys.stdin", StringIO(f"{PASSWORD}\n"))
    call_command("add_operator", "Olga", "olga@example.org")
    client.post(reverse("account_login"), {"login": "olga", "password": PASSWORD})
    assert client.get("/operator/").status_code == 200
    call_command("remove_operator", "olga")
    assert client.get("/operator/").status_code == 404
    with pytest.raises(CommandError, match="already has an account"):
        call_command("add_operator", "olga", "another@example.org")
    call_command("add_operator", "olga")
    assert logged() == ["add_operator", "remove_operator", "add_operator"]


def test_no_link_from_his_pages_fails_or_shows_private_prose(site):
    site.say(site.ana, "Marker of a post [private]Marker of a secret[/private]")
    seen, waiting = set(), {"/operator/"}
    while waiting:
        seen.add(path := waiting.pop())
        shown = site.read(site.operator, path)
        assert "Marker" not in str(shown)
        waiting |= {link["href"] for link in shown.select("main a")} - seen
    assert reverse("operator_campaign", args=[site.campaign.pk]) in seen
    assert site.browser(site.operator).get(site.scene.get_absolute_url()).status_code == 404


def test_services_refuse_anyone_else(site):
    user = site.referee
    for act in (
        lambda: people.ban_user(user=user, person=site.ana, reason="Spam"),
        lambda: people.unban_user(user=user, person=site.ana),
        lambda: people.make_reset_link(user=user, person=site.ana, password=PASSWORD),
        lambda: people.appoint(user=user, campaign=site.campaign, person=site.ana, password=PASSWORD),
        lambda: backups.ask_for_backup(user=user),
        lambda: backups.set_schedule(user=user, hours=24, keep=1),
        lambda: mail.send_test_mail(user=user),
    ):
        with pytest.raises(PermissionDenied):
            act()


def test_users_and_campaigns_are_searched_and_paged(site):
    User.objects.bulk_create(User(username=f"Ñu{number}") for number in range(35))
    pages = [read(site, "operator_users", query=f"?q=ñu&page={number}") for number in (1, 2)]
    assert [len(page.select(".rows a")) for page in pages] == [30, 5]
    assert read(site, "operator_campaigns", query="?q=ítaca").select_one(".rows a").text == "Ítaca"
    assert not read(site, "operator_campaigns", query="?show=no_referee").select(".rows a")


def test_a_referee_is_banned_and_replaced_and_the_members_are_told(site):
    assert send(site, "operator_ban", site.referee.pk, reason="").status_code == 422
    assert send(site, "operator_ban", site.operator.pk, reason="Oops").status_code == 422
    send(site, "operator_ban", site.referee.pk, reason="Spam")
    assert "Campaigns with no referee" in read(site, "operator").text
    send(site, "operator_campaign", site.campaign.pk, person=site.ana.pk, password=PASSWORD)
    send(site, "operator_unban", site.referee.pk)

    assert site.campaign.members.get(role=Role.REFEREE).user == site.ana
    assert f"has made {site.ana} a referee" in told(site.ben, Kind.APPOINTED)[0]
    assert "Appointed a referee" in site.read(site.ben, "/operators/").text
    assert logged() == ["ban", "appoint", "unban"]
    assert "Spam" in read(site, "operator_log").text
    delete_account(user=User.objects.get(pk=site.referee.pk), password=PASSWORD)
    assert "Spam" not in read(site, "operator_log").text


def test_he_appoints_himself_only_as_a_member_with_his_password_and_in_plain_sight(site):
    def appoint(password):
        return send(site, "operator_campaign", site.campaign.pk, person=site.operator.pk, password=password)

    assert appoint(PASSWORD).status_code == 422
    site.campaign.members.create(user=site.operator, role=Role.PLAYER)
    assert appoint("wrong").status_code == 422
    assert appoint(PASSWORD).status_code == 302
    assert "is an operator of this site" in told(site.referee, Kind.APPOINTED)[0]


def test_a_reset_link_is_shown_once_works_once_and_is_told_to_its_user(site):
    browser = site.browser(site.operator)
    address = reverse("operator_reset_link", args=[site.ana.pk])
    shown = browser.post(address, {"password": PASSWORD}, follow=True)
    link = shown.context["link"]
    assert link in shown.text
    assert link not in browser.get(shown.request["PATH_INFO"]).text

    ana, new = Client(), "a brand new phrase"
    ana.post(ana.get(link).url, {"password1": new, "password2": new})
    assert User.objects.get(pk=site.ana.pk).check_password(new)
    assert Client().get(link).context["token_fail"]
    assert len(told(site.ana, Kind.RESET_LINK)) == 1
    assert "password-reset link" in site.read(User.objects.get(pk=site.ana.pk), "/operators/").text
    assert "password-reset link" not in site.read(site.ben, "/operators/").text


def test_no_link_is_given_where_mail_works_nor_for_an_operator(site, post_office):
    EmailAddress.objects.create(user=site.ana, email=site.ana.email, primary=True, verified=True)
    for person in (site.ana, member(site.campaign, is_staff=True)):
        assert send(site, "operator_reset_link", person.pk, password=PASSWORD).status_code == 422
    assert send(site, "operator_reset_link", site.ben.pk, password=PASSWORD).status_code == 302


def test_five_wrong_passwords_stop_the_right_one_too(site):
    for _try in range(5):
        assert "not your password" in send(site, "operator_reset_link", site.ana.pk, password="no").text
    assert "Too many wrong" in send(site, "operator_reset_link", site.ana.pk, password=PASSWORD).text
    assert logged() == ["wrong_password"] * 5


def test_the_test_mail_goes_through_the_outbox(site, post_office):
    send(site, "operator_test_mail")
    assert "waiting for the worker" in read(site, "operator").select_one("#test-mail").text
    send_letters_due()
    assert "took the test mail" in read(site, "operator").select_one("#test-mail").text
    assert post_office.subjects(site.operator) == ["A test mail"]


def test_it_says_whether_the_worker_runs(site):
    assert "Not running" in read(site, "operator").select_one("#worker").text
    assert sweep_once() == []
    assert "All is well" in read(site, "operator").select_one("#worker").text


def test_an_unknown_id_or_file_is_not_found(site):
    browser = site.browser(site.operator)
    for address in (one for one in OPERATOR if one.of):
        for unknown in ("9" * 30, str(2**31)):
            path = reverse(address.name, args=[unknown])
            assert {browser.get(path).status_code, browser.post(path).status_code} - {405} == {404}, path


@pytest.mark.parametrize(("name", "word"), [("operator_campaigns", "Todas"), ("operator_users", "Todos")])
def test_a_filter_agrees_with_its_noun_in_spanish(site, client, name, word):
    client.force_login(site.operator)
    assert f'<option value="">{word}<' in client.get(reverse(name), headers={"accept-language": "es"}).text
