"""Jobs, through the one kind that there is: a campaign's zip."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.jobs import running
from campaigns.jobs.files import jobs_folder
from campaigns.jobs.models import Job
from campaigns.jobs.running import forget_old_jobs, run_jobs
from campaigns.models import Role
from campaigns.talk.services import post_remark
from palestra.accounts.services import delete_account
from palestra.exports import services
from palestra.reports.hiding import hide_remark
from tests.combat.duels import Duel, words
from tests.factories import PASSWORD, CampaignFactory, member


@pytest.fixture
def duel(db, settings, tmp_path):
    settings.DATA = tmp_path
    return Duel().start()


def ask(duel, user=None, campaign=None, **options):
    return duel.get(user or duel.ana, f"/campaigns/{(campaign or duel.campaign).pk}/export.zip", **options)


def page(duel, file=""):
    return duel.get(duel.ana, duel.ana.jobs.get().get_absolute_url() + file)


def index_of(reply):
    return ZipFile(BytesIO(reply.getvalue())).read("index.html").decode()


def before_each_step(monkeypatch, do):
    write_zip = services.write_zip

    def watched(file, viewer, seat, progress):
        write_zip(file, viewer, seat, lambda *steps: (progress(*steps), do()))

    monkeypatch.setattr(services, "write_zip", watched)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_REPORTS", 0)


def test_the_address_says_to_wait_and_in_the_end_gives_the_zip(duel):
    ask(duel, duel.ben)
    first, again = ask(duel), ask(duel)
    assert (first.status_code, again.status_code, again["Retry-After"]) == (202, 202, "2")
    assert "Waiting for 1 earlier request." in words(again)

    run_jobs()

    assert f"Download campaign-{duel.campaign.pk}.zip" in words(page(duel))
    assert duel.campaign.name in index_of(ask(duel))
    assert index_of(page(duel, "file/")) == index_of(page(duel, "file/"))
    assert ask(duel).status_code == 202, "Once he has it, he is asking for a newer one."
    run_jobs()
    assert len(list(jobs_folder().iterdir())) == 2


def test_progress_counts_two_warriors_and_a_fight(duel, monkeypatch):
    seen = []
    before_each_step(monkeypatch, lambda: seen.append(page(duel).context["job"].percent))
    ask(duel)
    run_jobs()
    assert seen == [0, 33, 66]


def test_it_is_in_the_language_of_the_request(duel):
    ask(duel, headers={"accept-language": "es"})
    run_jobs()
    assert 'lang="es"' in index_of(page(duel, "file/"))


def test_a_referee_who_steps_down_does_not_get_a_referees_zip(duel):
    job = ask(duel, duel.referee).context["job"]
    run_jobs()
    duel.referee.memberships.update(role=Role.PLAYER)
    assert duel.get(duel.referee, f"{job.get_absolute_url()}file/").status_code == 404
    assert ask(duel, duel.referee).status_code == 202


def test_nothing_is_made_for_someone_who_has_left(duel):
    ask(duel)
    duel.ana.memberships.all().delete()
    run_jobs()
    assert Job.objects.get().refusal == "Only the members of this campaign can download it."


@pytest.mark.parametrize("while_running", [False, True])
@pytest.mark.parametrize("erasure", ["hidden", "account deleted"])
def test_erased_words_leave_a_zip_that_is_made_or_half_made(duel, monkeypatch, erasure, while_running):
    author = member(duel.campaign)
    post_remark(user=author, campaign=duel.campaign, text="Scoundrel")
    remarks = [author.remarks.get()]

    def erase():
        if remarks and (remark := remarks.pop()):
            hide_remark(remark=remark) if erasure == "hidden" else delete_account(
                user=author, password=PASSWORD
            )

    if while_running:
        before_each_step(monkeypatch, erase)
    ask(duel)
    run_jobs()
    erase()
    run_jobs()

    assert "Scoundrel" not in index_of(page(duel, "file/"))
    assert len(list(jobs_folder().iterdir())) == 1


@pytest.mark.parametrize(("kills", "said"), [(2, "It is ready"), (3, "It could not be done")])
def test_a_killed_workers_job_is_taken_up_but_not_for_ever(duel, monkeypatch, time_machine, kills, said):
    def die():
        raise SystemExit

    ask(duel)
    time_machine.move_to(Job.objects.get().free_at)
    with monkeypatch.context() as patch:
        before_each_step(patch, die)
        for _ in range(kills):
            with pytest.raises(SystemExit):
                run_jobs()
            run_jobs()
            assert "Working on it" in words(page(duel))
            time_machine.shift(121)
    run_jobs()
    assert said in words(page(duel))


def test_a_failure_is_shown_and_logged_and_leaves_no_file(duel, monkeypatch, caplog):
    def fill_the_disk():
        raise OSError(28, "No space left on device")

    before_each_step(monkeypatch, fill_the_disk)
    ask(duel)
    run_jobs()
    assert "It could not be done" in words(page(duel))
    assert "No space left" in caplog.text
    assert list(jobs_folder().iterdir()) == []
    assert ask(duel).status_code == 202


def test_a_file_goes_after_an_hour(duel, time_machine):
    ask(duel)
    run_jobs()
    time_machine.move_to(Job.objects.get().finished, tick=False)
    for seconds, left in ((3600, 1), (1, 0)):
        time_machine.shift(seconds)
        forget_old_jobs()
        assert (Job.objects.count(), len(list(jobs_folder().iterdir()))) == (left, left)


def test_a_file_that_a_restore_lost_is_made_again(duel):
    ask(duel)
    run_jobs()
    Job.objects.get().file.unlink()
    assert "no longer kept" in words(duel.get(duel.ana, page(duel, "file/").url))
    assert ask(duel).status_code == 202


def test_one_user_waits_for_three_at_most(duel):
    campaigns = CampaignFactory.create_batch(4)
    for campaign in campaigns:
        campaign.members.create(user=duel.ana, role=Role.PLAYER)
    assert [ask(duel, campaign=campaign).status_code for campaign in campaigns] == [202, 202, 202, 302]
