"""The URLs of pads and notes."""

from django.urls import path

from campaigns.notes import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/pad/", views.pad, name="pad"),
    path(
        "campaigns/<int:campaign_id>/warriors/<int:warrior_id>/notes/",
        views.warrior_notes,
        name="warrior_notes",
    ),
    path("scenes/<int:scene_id>/notes/", views.scene_notes, name="scene_notes"),
]
