"""URLs for standings and seasons."""

from django.urls import path

from combat.standings import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/standings/", views.standings, name="standings"),
    path("campaigns/<int:campaign_id>/standings/close/", views.close, name="close_season"),
    path("campaigns/<int:campaign_id>/standings/<int:number>/", views.season, name="season"),
    path("campaigns/<int:campaign_id>/standings/prizes/", views.prizes, name="season_prizes"),
]
