"""URLs for reinforcements."""

from django.urls import path

from combat.encounters import views

urlpatterns = [
    path("fights/<int:fight_id>/reinforce/", views.reinforce, name="reinforce"),
    path("fights/<int:fight_id>/summons/<int:warrior_id>/", views.summons, name="summons"),
    path("fights/<int:fight_id>/summons/<int:warrior_id>/withdraw/", views.withdraw, name="withdraw_summons"),
]
