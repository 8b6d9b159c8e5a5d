"""URLs for moving a campaign."""

from django.urls import path

from palestra.transfer import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<int:campaign_id>/move/", views.move_campaign, name="move_campaign"),
    path("campaigns/<int:campaign_id>/awaited/", views.awaited_players, name="awaited_players"),
    path(
        "campaigns/<int:campaign_id>/awaited/<int:placeholder_id>/renew/",
        views.renew_place_link,
        name="renew_place_link",
    ),
    path("claim/place/<slug:token>/", views.claim_place, name="claim_place"),
]
