"""The URL for starting a fight from a scene."""

from django.urls import path

from combat.scene_fights import views

urlpatterns = [
    path("scenes/<int:scene_id>/fight/", views.scene_fight, name="scene_fight"),
]
