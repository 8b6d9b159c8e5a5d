"""URLs for a campaign's settings."""

from django.urls import path

from campaigns.settings import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/settings/", views.campaign_settings, name="campaign_settings"),
    path("campaigns/<int:campaign_id>/restore/", views.restore, name="restore_campaign"),
    path("campaigns/<int:campaign_id>/recruiting/", views.recruiting, name="recruiting"),
    path("campaigns/<int:campaign_id>/checklist/hide/", views.dismiss_checklist, name="hide_checklist"),
]
