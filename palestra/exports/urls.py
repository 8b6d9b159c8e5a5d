"""URLs for a campaign's zip and a sheet's forum text."""

from django.urls import path

from palestra.exports import views

urlpatterns = [
    path("warriors/<int:warrior_id>/forum/", views.sheet_for_forum, name="sheet_for_forum"),
    path("campaigns/<int:campaign_id>/export.zip", views.campaign_zip, name="campaign_zip"),
]
