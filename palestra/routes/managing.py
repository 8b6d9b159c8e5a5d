"""Founding, house rules and leaving: the pages about a campaign that also reach its warriors or fights."""

from django.urls import include, path

from palestra.founding import views as founding
from palestra.house_rules import views as house_rules
from palestra.leaving import views as leaving

in_campaign = [
    path("house-rules/", house_rules.house_rules, name="house_rules"),
    path("leave/", leaving.leave, name="leave"),
    path("members/<int:member_id>/role/", leaving.change_role, name="change_role"),
    path("members/<int:member_id>/remove/", leaving.remove_member, name="remove_member"),
    path("archive/", leaving.archive, name="archive_campaign"),
]

urlpatterns = [
    path("campaigns/new/", founding.found, name="found"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
