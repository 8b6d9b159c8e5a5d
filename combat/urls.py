"""Includes the URLs of every feature of the combat app."""

from django.urls import include, path

urlpatterns = [
    path("", include("combat.fights.urls")),
    path("", include("combat.refereeing.urls")),
    path("", include("combat.challenges.urls")),
    path("", include("combat.chronicle.urls")),
    path("", include("combat.deadlines.urls")),
    path("", include("combat.encounters.urls")),
    path("", include("combat.exports.urls")),
    path("", include("combat.orders.urls")),
    path("", include("combat.scene_fights.urls")),
    path("", include("combat.simulator.urls")),
    path("", include("combat.standings.urls")),
    path("", include("combat.stunts.urls")),
    path("", include("combat.tournaments.urls")),
]
