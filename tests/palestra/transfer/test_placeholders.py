"""What the rest of the site makes of the people who have not followed their campaign yet."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.models import Role
from campaigns.scenes.services.posts import edit_post, post_in_scene
from palestra.leaving.services import leave_campaign, remove_member
from palestra.operator.bans import ban
from palestra.operator.selectors import find_campaigns, find_users
from palestra.reports.selectors import reports_for_referee
from palestra.reports.services import send_report
from palestra.transfer.claiming import claim_place
from palestra.transfer.models import Arrival
from tests.factories import UserFactory, member
from tests.palestra.transfer.files import exported, follow, imported, place_of


@pytest.mark.parametrize(("sign", "has_left"), [("@", False), ("", True)])
def test_an_edit_gives_no_secret_to_a_namesake(duel, sign, has_left):
    typed = f"Hush. [private={sign}{duel.ben}]The key[/private]"
    post_in_scene(user=duel.ana, scene=duel.inn, text=typed)
    if has_left:
        leave_campaign(user=duel.ben, campaign=duel.campaign)
    once = imported(exported(duel.referee, duel.campaign), duel.referee)
    twice = imported(exported(duel.referee, once), duel.referee)
    for moved in (once, twice):
        moved.members.create(user=duel.ben, role=Role.PLAYER)
        follow(moved, duel.ana)
        post, absent = moved.scene_posts.get(text="Hush."), place_of(moved, duel.ben)
        if has_left:
            with pytest.raises(ValidationError, match="Nobody here is called"):
                edit_post(user=duel.ana, post=post, text=f"{post.typed} More.")
        else:
            edit_post(user=duel.ana, post=post, text=f"{post.typed} More.")
        assert moved.scene_posts.get(pk=post.pk).secret_readers == [[absent.user_id]]

        claim_place(user=(heir := UserFactory()), placeholder=absent)
        assert f"[private=@{heir}]The key" in moved.scene_posts.get(pk=post.pk).typed


def test_a_claim_ends_no_report_and_no_removal(duel, moved):
    post = moved.scene_posts.get(text__contains="basilisk")
    send_report(user=member(moved), kind="post", key=str(post.pk), reason="Rude")
    remove_member(user=duel.referee, campaign=moved, person=post.author)
    follow(moved, duel.ana)
    assert [one.author for one in reports_for_referee(duel.referee)] == [duel.ana]
    assert moved.removals.get().user == duel.ana


def test_banning_the_only_one_who_has_arrived_archives_the_campaign(duel):
    moved = imported(exported(duel.referee, duel.campaign), host := UserFactory())
    assert ban(person=host) == []
    moved.refresh_from_db()
    assert moved.archived


def test_the_operator_sees_no_placeholder_as_banned_and_no_unfinished_import(duel, moved):
    operator, absent = UserFactory(is_staff=True), place_of(moved, duel.ana).user
    assert (list(find_users(show="banned")), absent in find_users()) == ([], False)
    page = duel.get(operator, reverse("operator_campaign", args=[moved.pk])).text
    address = reverse("operator_user", args=[absent.pk])
    assert (str(absent) in page, "Banned" in page, address in page) == (True, False, False)
    assert duel.get(operator, address).status_code == 404
    Arrival.objects.create(campaign=moved)
    assert list(find_campaigns()) == [duel.campaign]


def test_an_edit_gives_no_secret_to_the_namesake_of_a_removed_placeholder(duel):
    post_in_scene(user=duel.ana, scene=duel.inn, text=f"Hush. [private={duel.ben}]The key[/private]")
    moved = imported(exported(duel.referee, duel.campaign), duel.referee)
    remove_member(user=duel.referee, campaign=moved, person=place_of(moved, duel.ben).user)
    moved.members.create(user=duel.ben, role=Role.PLAYER)
    follow(moved, duel.ana)
    post = moved.scene_posts.get(text="Hush.")
    with pytest.raises(ValidationError, match="has not been told this secret"):
        edit_post(user=duel.ana, post=post, text=f"{post.typed} More.")
