"""Moving a campaign on the site and by command, and following it with a claim link."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.jobs.models import Job
from campaigns.jobs.running import run_jobs
from campaigns.models import Campaign, Role
from campaigns.notes.services import save_note
from campaigns.scenes.services.posts import edit_post
from palestra.accounts.admission import is_working_invitation
from palestra.leaving.services import change_role, remove_member
from palestra.operator.bans import appoint_referee, ban
from palestra.transfer import archive
from palestra.transfer.claiming import claim_place
from palestra.transfer.services import tidy_imports
from tests.combat.duels import words
from tests.factories import UserFactory, member
from tests.palestra.transfer.files import Unpacked, exported, follow, imported, place_of

pytestmark = pytest.mark.django_db
IMPORT = "/campaigns/import/"


def inn(duel, campaign, user):
    return words(duel.get(user, campaign.scenes.get(title="The inn").get_absolute_url()))


def upload(duel, user, content):
    return duel.post(user, IMPORT, file=SimpleUploadedFile("a.palestra", content))


def test_a_referee_downloads_the_file_and_imports_it(duel, settings):
    page = duel.post(duel.referee, f"/campaigns/{duel.campaign.pk}/move/").url
    assert duel.get(duel.referee, page).status_code == 202
    run_jobs()
    assert "Download rio-rojo.palestra" in words(duel.get(duel.referee, page))
    content, host = duel.get(duel.referee, f"{page}file/").getvalue(), UserFactory()

    # This page takes more than the others do.
    settings.UPLOAD_LIMIT = 100
    page = upload(duel, host, content).url
    assert "<progress" in duel.get(host, page).text
    run_jobs()
    campaign = host.memberships.get(role=Role.REFEREE).campaign
    assert reverse("awaited_players", args=[campaign.pk]) in duel.get(host, page).text
    assert (
        "basilisk"
        in duel.get(host, f"/search/?q=basilisk&campaign={campaign.pk}").text.partition("<mark>")[2]
    )
    assert default_storage.listdir("imports") == ([], [])

    # As if its worker had been killed before it could say that it had finished.
    host.jobs.update(finished=None, free_at=timezone.now())
    run_jobs()
    assert (Campaign.objects.count(), host.jobs.get().status) == (2, Job.Status.DONE)


def test_a_bad_file_is_refused_beside_its_field_or_on_the_jobs_page(duel):
    refused = upload(duel, duel.ana, b"Name,Damage")
    assert (refused.status_code, "not a campaign's file" in words(refused)) == (422, True)
    file = Unpacked(exported(duel.referee, duel.campaign))
    file.rows["warriors"][0]["main"] = 999_999
    page = upload(duel, duel.ana, file.packed()).url
    run_jobs()
    assert "That file is damaged, so nothing was imported" in words(duel.get(duel.ana, page))
    assert (Campaign.objects.count(), default_storage.listdir("imports")) == (1, ([], []))


def test_an_upload_is_kept_only_while_its_job_waits(duel, time_machine):
    upload(duel, duel.ana, exported(duel.referee, duel.campaign))
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    for kept in (1, 0):
        tidy_imports()
        assert len(default_storage.listdir("imports")[1]) == kept
        Job.objects.all().delete()


def test_a_user_imports_one_file_at_a_time_and_five_a_day_however_they_end(duel, time_machine):
    content = exported(duel.referee, duel.campaign)
    for _import in range(5):
        assert upload(duel, duel.ana, content).status_code == 302
        assert "already importing" in upload(duel, duel.ana, content).text
        Job.objects.all().delete()
    refused, page = upload(duel, duel.ana, content), duel.get(duel.ana, IMPORT).text
    assert (refused.status_code, "5 files a day" in refused.text) == (422, True)
    assert ("5 files a day" in page, 'type="file"' in page) == (True, False)
    assert len(default_storage.listdir("imports")[1]) == 5
    time_machine.move_to(timezone.now() + timedelta(days=1, minutes=1))
    assert upload(duel, duel.ana, content).status_code == 302


def test_many_accounts_cannot_fill_the_queue_or_the_disk(duel, monkeypatch):
    content = exported(duel.referee, duel.campaign)
    assert [upload(duel, UserFactory(), content).status_code for _user in range(6)] == [302] * 5 + [422]
    assert upload(duel, UserFactory(is_staff=True), content).status_code == 302
    monkeypatch.setattr(archive, "SPARE_DISK", 10**18)
    assert "no room" in upload(duel, UserFactory(is_staff=True), content).text
    run_jobs()
    assert ["no room" in job.refusal for job in Job.objects.all()] == [True] * 6
    assert (Campaign.objects.count(), default_storage.listdir("imports")) == (1, ([], []))


def test_the_commands(duel, tmp_path):
    path, said, host = tmp_path / "rio", StringIO(), UserFactory()
    call_command("export_campaign", duel.campaign.pk, path, stdout=said, stderr=said)
    call_command("import_campaign", path, "--referee", host.username, stdout=said, stderr=said)
    campaign = host.memberships.get().campaign
    assert place_of(campaign, duel.ana).get_absolute_url() in said.getvalue()
    assert "%\n" in said.getvalue()
    for arguments, error in (
        (["export_campaign", 999, path], "no campaign 999"),
        (["export_campaign", duel.campaign.pk, path, "--referee", duel.ana.username], "no referee called"),
        (["export_campaign", duel.campaign.pk, tmp_path / "no" / "folder"], "Cannot write"),
        (["import_campaign", path, "--referee", "nobody"], "Nobody is called"),
        (["import_campaign", tmp_path / "lost", "--referee", host.username], "No such file"),
        (["import_campaign", __file__, "--referee", host.username], "not a campaign's file"),
    ):
        with pytest.raises(CommandError, match=error):
            call_command(*arguments)


def test_a_matching_name_gives_nobody_anything(duel, moved):
    moved.members.create(user=duel.ben, role=Role.PLAYER)
    page = inn(duel, moved, duel.ben)
    assert f"{duel.ana} (not here yet)" in page
    assert "Psst" not in page
    assert not moved.warriors.filter(owner__is_active=True).exists()
    assert not moved.notes.filter(owner=duel.referee).exists()


def test_a_link_gives_a_newcomer_the_warriors_posts_and_secrets_once(duel, moved):
    link, newcomer = place_of(moved, duel.ben).get_absolute_url(), UserFactory(username="benito")
    assert link in duel.get(duel.referee, reverse("awaited_players", args=[moved.pk])).text
    assert is_working_invitation(link)
    assert "Brennus" in duel.get(None, link).text
    assert duel.post(newcomer, link).url == moved.get_absolute_url()
    assert moved.warriors.get(name="Brennus").owner == newcomer
    assert moved.fights.get().combatants.get(number=1).player == newcomer
    assert moved.members.get(user=newcomer).role == Role.PLAYER
    assert "Psst" in inn(duel, moved, newcomer)
    assert duel.referee.notices.filter(kind="joined", campaign=moved).exists()
    assert duel.post(UserFactory(), link).status_code == 404

    # An edit keeps the secret for him, though a member now has his old name.
    moved.members.create(user=duel.ben, role=Role.PLAYER)
    follow(moved, duel.ana)
    post = moved.scene_posts.get(author=duel.ana)
    edit_post(user=duel.ana, post=post, text=f"{post.typed} More.")
    assert moved.scene_posts.get(pk=post.pk).secret_readers == [[newcomer.pk]]


def test_nobody_takes_both_sides_of_a_fight(duel, moved):
    follow(moved, duel.ana)
    with pytest.raises(ValidationError, match="same fight"):
        claim_place(user=duel.ana, placeholder=place_of(moved, duel.ben))


def test_the_referee_joins_his_pads_and_keeps_his_role_but_no_link_gives_it(duel, moved):
    save_note(user=duel.referee, campaign=moved, text="New pad")
    with pytest.raises(ValidationError, match="has arrived"):
        change_role(user=duel.referee, campaign=moved, person=place_of(moved, duel.ana).user, role="referee")
    follow(moved, duel.referee)
    assert moved.notes.get().text == "New pad\n\nOld pad"
    assert moved.members.get(user=duel.referee).role == Role.REFEREE
    other = imported(exported(duel.referee, duel.campaign))
    follow(other, duel.referee)
    assert other.members.get(user=duel.referee).role == Role.PLAYER


def test_someone_who_never_comes_can_be_removed_and_his_link_then_gives_no_role(duel, moved):
    remove_member(user=duel.referee, campaign=moved, person=place_of(moved, duel.ana).user)
    assert moved.warriors.get(name="Aulus").status == "retired"
    follow(moved, duel.ana)
    assert moved.scene_posts.filter(author=duel.ana).exists()
    assert not moved.members.filter(user=duel.ana).exists()


def test_links_change_on_request_and_when_their_referee_is_banned(duel, moved):
    first, second = (place_of(moved, user) for user in (duel.ana, duel.ben))
    duel.post(duel.referee, reverse("renew_place_link", args=[moved.pk, first.pk]))
    assert [is_working_invitation(one.get_absolute_url()) for one in (first, second)] == [False, True]
    heir = member(moved)
    ban(person=duel.referee)
    appoint_referee(campaign=moved, person=heir)
    assert not is_working_invitation(second.get_absolute_url())
    assert moved.members.filter(user__in=User.objects.filter(is_active=False)).count() == 3
