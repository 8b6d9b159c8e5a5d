import re
import threading
from datetime import UTC, datetime, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client

from campaigns.models import Member
from campaigns.notices.services import mail_delivery
from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.subscriptions import set_mail
from campaigns.talk.services import post_remark
from combat.fights.services.posts import edit_post
from combat.narration.phrases import english
from tests.combat.duels import words

TURN = "Your turn: Aulus against Brennus"


def says_a_miss(text):
    return any(phrase.format(foe="Brennus") in text for phrase in english.OUTCOMES["miss"])


def test_a_player_who_has_just_left_gets_one_letter_that_says_what_happened(duel, post_office, clock):
    duel.start()
    duel.get(duel.ben)
    clock.shift(10)
    duel.decide(duel.ana, text="Sand & <steel>")
    send_mail_due()
    send_mail_due()

    assert post_office.subjects(duel.ben) == [TURN]
    body = post_office.to(duel.ben)[0].get_content()
    assert "> Aulus: Sand & <steel>" in body
    assert says_a_miss(body)
    assert f"https://arena.example.org{duel.url}" in body
    assert f"Dice rolled so far: {duel.now.dice_rolled}. Commitment: {duel.fight.commitment}" in body
    assert duel.fight.seed not in body
    # Her turn was over before its letter's time came.
    assert post_office.subjects(duel.ana) == []


def test_a_letter_is_in_the_language_and_zone_that_its_reader_has_when_it_is_sent(duel, post_office):
    duel.start().decide(duel.ana)
    duel.ben.language, duel.ben.time_zone = "es", "America/Argentina/Buenos_Aires"
    duel.ben.save()
    send_mail_due()

    assert post_office.subjects(duel.ben) == ["Te toca: Aulus contra Brennus"]
    body = post_office.to(duel.ben)[0].get_content()
    assert "2027, 09:00" in body
    assert "Dados tirados hasta ahora" in body
    assert not says_a_miss(body)


def test_prose_removed_before_its_letter_is_sent_is_not_quoted(duel, post_office):
    duel.start().decide(duel.ana, text="Hasty words")
    edit_post(user=duel.ana, post=duel.fight.posts.get(number=2), text="")
    send_mail_due()
    assert "Hasty words" not in post_office.to(duel.ben)[0].get_content()


def test_an_unconfirmed_address_gets_nothing_and_its_owner_is_told_why(duel, post_office):
    EmailAddress.objects.filter(user=duel.ana).update(verified=False)
    duel.start()
    send_mail_due()

    assert post_office.letters == []
    assert "is not confirmed" in words(duel.get(duel.ana, "/accounts/preferences/"))
    assert "is not confirmed" not in words(duel.get(duel.ben, "/accounts/preferences/"))


def test_whoever_brings_on_his_own_turn_is_mailed_only_if_he_leaves_it(duel, post_office, clock):
    duel.blue.characteristics["dex"] = 14
    duel.blue.save()
    duel.start()
    send_mail_due()
    assert post_office.letters == []

    clock.shift(timedelta(minutes=10))
    send_mail_due()
    assert post_office.subjects(duel.ben) == [TURN]


def test_the_digest_comes_at_eight_across_a_clock_change_with_only_what_is_still_true(
    duel, post_office, clock
):
    clock.shift(timedelta(days=1))
    duel.ben.time_zone = "Europe/Madrid"
    duel.ben.save()
    duel.post(duel.ben, "/notices/mail/", mail="digest")
    duel.start().decide(duel.ana)
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"Well, @{duel.ben}?")

    clock.move_to(datetime(2027, 3, 28, 5, 59, tzinfo=UTC), tick=False)
    send_mail_due()
    assert post_office.to(duel.ben) == []
    clock.shift(60)
    send_mail_due()

    assert post_office.subjects(duel.ben) == ["Your day: 2 notices"]
    body = post_office.to(duel.ben)[0].get_content()
    assert body.index(TURN) < body.index(f"{duel.ana} mentioned you")
    assert "challenge" not in body


def test_leaving_the_digest_sends_what_it_held(duel, post_office):
    set_mail(user=duel.ana, mail="digest")
    duel.start()
    set_mail(user=duel.ana, mail="at_once")
    send_mail_due()
    assert post_office.subjects(duel.ana) == [TURN]


def test_one_click_unsubscribes_and_a_mere_visit_does_not(duel, post_office, settings):
    settings.ORIGIN = "https://a-rather-long-name-for-an-arena.of-a-club.example.org"
    duel.challenge()
    send_mail_due()
    assert post_office.letters[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(rf"List-Unsubscribe: <{settings.ORIGIN}(\S+)>", post_office.raw[0].decode())[1]
    mail_program = Client(enforce_csrf_checks=True)

    assert mail_program.get(path).status_code == 200
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} one")
    send_mail_due()
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} two")
    assert mail_program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} three")
    send_mail_due()

    assert len(post_office.letters) == 2
    assert mail_program.post("/notices/stop/unknown/").status_code == 404


def test_nothing_is_asked_of_a_player_who_has_become_a_spectator(duel, post_office):
    duel.challenge()
    Member.objects.filter(user=duel.ben).update(role="spectator")
    send_mail_due()
    assert post_office.letters == []


@pytest.mark.parametrize(("reply", "letters"), [("451 Try later", 1), ("550 No such user", 0)])
def test_a_refusal_holds_up_nobody_and_only_a_passing_one_is_retried(
    duel, post_office, clock, reply, letters
):
    post_office.refusals[duel.ben.email] = reply
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} @{duel.referee}")
    send_mail_due()
    assert len(post_office.to(duel.referee)) == 1

    post_office.refusals.clear()
    clock.shift(59)
    send_mail_due()
    assert post_office.to(duel.ben) == []
    clock.shift(1)
    send_mail_due()
    assert len(post_office.to(duel.ben)) == letters


def test_a_server_that_times_out_costs_one_wait_and_loses_nothing(duel, post_office, clock, settings):
    post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} @{duel.referee}")
    post_office.delay, settings.EMAIL_TIMEOUT = 5, 1
    send_mail_due()
    assert (post_office.greeted, post_office.letters) == (1, [])

    post_office.delay, settings.EMAIL_TIMEOUT = 0, 10
    clock.shift(60)
    send_mail_due()
    assert len(post_office.letters) == 2


def test_the_letter_of_a_killed_worker_is_sent_when_its_lease_ends(duel, post_office, clock, monkeypatch):
    def die(*arguments):
        raise SystemExit

    duel.challenge()
    with monkeypatch.context() as patch:
        patch.setattr(mail_delivery, "build_email", die)
        with pytest.raises(SystemExit):
            send_mail_due()
    send_mail_due()
    assert post_office.letters == []

    clock.shift(timedelta(minutes=2))
    send_mail_due()
    assert len(post_office.letters) == 1


@pytest.mark.django_db(transaction=True)
def test_four_workers_at_once_send_each_letter_once(duel, post_office):
    for number in range(12):
        post_remark(user=duel.ana, campaign=duel.campaign, text=f"@{duel.ben} {number}")

    def work():
        send_mail_due()
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert len(post_office.letters) == len({letter["Message-ID"] for letter in post_office.letters}) == 12
