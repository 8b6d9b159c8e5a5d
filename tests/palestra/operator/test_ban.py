import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns.members.selectors import invitation_by_token
from campaigns.models import Invitation, Role
from campaigns.notices.services.mail_delivery import send_mail_due
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.talk.services import post_remark
from tests.combat.exports.sample_fights import finish
from tests.factories import PASSWORD, CampaignFactory, WarriorFactory, member
from warriors.models import Claim


def sign_in(user):
    return Client().post("/accounts/login/", {"login": user.username, "password": PASSWORD}, follow=True)


def signed_in(duel, user):
    return duel.get(user, reverse("inbox")).status_code == 200


def test_he_is_signed_out_at_once_and_told_why_he_cannot_return(duel):
    assert signed_in(duel, duel.ana)

    call_command("ban", duel.ana.username.upper())

    assert not signed_in(duel, duel.ana)
    assert signed_in(duel, duel.ben)
    assert "This account is banned" in sign_in(duel.ana).text


def test_his_feed_and_his_mail_stop(duel, post_office, clock):
    duel.start()
    feed = reverse("feed", args=[subscription_of(duel.ana).feed_token])
    assert duel.get(None, feed).status_code == 200
    assert duel.ana.notices.exclude(mail_due=None).exists()

    call_command("ban", duel.ana.username)
    post_remark(user=duel.ben, campaign=duel.campaign, text=f"Farewell, @{duel.ana}")
    clock.shift(3600)
    send_mail_due()

    assert duel.get(None, feed).status_code == 404
    assert not post_office.to(duel.ana)
    assert post_office.to(duel.ben)


def test_the_fight_that_waited_for_him_goes_to_his_rival(duel):
    assert duel.start().now.waits_for == duel.ana

    call_command("ban", duel.ana.username)

    assert duel.now.waits_for != duel.ana
    assert finish(duel).now.winner == duel.fight.combatants.get(player=duel.ben).side


def test_his_challenge_is_called_off(duel):
    duel.challenge()

    call_command("ban", duel.ana.username)

    assert duel.now.status == "cancelled"


def test_lifting_the_ban_lets_him_sign_in_but_revives_no_session(duel):
    assert signed_in(duel, duel.ana)
    assert signed_in(duel, duel.ben)
    call_command("ban", duel.ana.username)
    call_command("ban", duel.ana.username)

    call_command("unban", duel.ana.username)

    assert (signed_in(duel, duel.ana), signed_in(duel, duel.ben)) == (False, True)
    assert sign_in(duel.ana).wsgi_request.user == duel.ana


def test_an_only_referee_loses_his_links_and_is_replaced(duel, capsys):
    duel.start(round_limit=2)
    invitation = Invitation.objects.create(campaign=duel.campaign, role=Role.PLAYER)
    Claim.objects.create(warrior=WarriorFactory(campaign=duel.campaign, owner=None))
    heir = member(duel.campaign)

    call_command("ban", duel.referee.username)

    assert f"palestra appoint_referee {duel.campaign.pk} NAME" in capsys.readouterr().out
    assert not invitation_by_token(invitation.token)
    assert not Claim.objects.exists()
    call_command("appoint_referee", duel.campaign.pk, heir.username)
    assert [one.user for one in duel.campaign.members.filter(role=Role.REFEREE)] == [heir]
    duel.referee = heir
    finish(duel)


def test_a_campaign_of_his_alone_is_archived(db):
    campaign = CampaignFactory()

    call_command("ban", member(campaign, Role.REFEREE).username)

    campaign.refresh_from_db()
    assert campaign.archived


def test_a_mistaken_command_says_what_is_wrong(duel):
    stranger = member(CampaignFactory())
    for arguments, reason in [
        (("ban", "nobody.*"), "Nobody is called"),
        (("unban", duel.ana.username), "is not banned"),
        (("appoint_referee", 10**30, duel.ana.username), "There is no campaign"),
        (("appoint_referee", duel.campaign.pk, stranger.username), "is not a member"),
    ]:
        with pytest.raises(CommandError, match=reason):
            call_command(*arguments)
