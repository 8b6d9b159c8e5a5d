"""URLs for a fight's export, replay and forum text."""

from django.urls import path

from combat.exports import views

urlpatterns = [
    path("fights/<int:fight_id>/export.json", views.export, name="export_fight"),
    path("fights/<int:fight_id>/replay/", views.replay, name="replay"),
    path("fights/<int:fight_id>/forum/", views.fight_for_forum, name="fight_for_forum"),
]
