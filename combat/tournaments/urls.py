"""URLs for tournaments."""

from django.urls import path

from combat.tournaments import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/tournaments/", views.tournaments, name="tournaments"),
    path("campaigns/<int:campaign_id>/tournaments/new/", views.announce, name="new_tournament"),
    path("tournaments/<int:tournament_id>/", views.tournament, name="tournament"),
    path(
        "tournaments/<int:tournament_id>/enter/",
        views.sign_up_or_withdraw,
        {"entering": True},
        name="enter_tournament",
    ),
    path(
        "tournaments/<int:tournament_id>/withdraw/",
        views.sign_up_or_withdraw,
        {"entering": False},
        name="withdraw_from_tournament",
    ),
    path("tournaments/<int:tournament_id>/start/", views.start, name="start_tournament"),
    path("tournaments/<int:tournament_id>/concede/", views.concede, name="concede_match"),
    path("tournaments/<int:tournament_id>/award/", views.award, name="award_match"),
    path("tournaments/<int:tournament_id>/cancel/", views.cancel, name="cancel_tournament"),
    path("tournaments/<int:tournament_id>/prizes/", views.prizes, name="tournament_prizes"),
]
