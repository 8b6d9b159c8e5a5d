"""URLs for leaving, removing a member, changing a role and archiving."""

from django.urls import path

from palestra.leaving import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/leave/", views.leave, name="leave"),
    path("campaigns/<int:campaign_id>/members/<int:member_id>/role/", views.change_role, name="change_role"),
    path(
        "campaigns/<int:campaign_id>/members/<int:member_id>/remove/",
        views.remove_member,
        name="remove_member",
    ),
    path("campaigns/<int:campaign_id>/archive/", views.archive, name="archive_campaign"),
]
