from django.urls import include, path

from combat.tournaments import views as tournaments

in_tournament = [
    path("", tournaments.tournament, name="tournament"),
    path("enter/", tournaments.entry, {"entering": True}, "enter_tournament"),
    path("withdraw/", tournaments.entry, {"entering": False}, "withdraw_from_tournament"),
    path("start/", tournaments.start, name="start_tournament"),
    path("concede/", tournaments.concede, name="concede_match"),
    path("award/", tournaments.award, name="award_match"),
    path("cancel/", tournaments.cancel, name="cancel_tournament"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/tournaments/", tournaments.tournaments, name="tournaments"),
    path("campaigns/<int:campaign_id>/tournaments/new/", tournaments.announce, name="new_tournament"),
    path("tournaments/<int:tournament_id>/", include(in_tournament)),
]
