"""URLs for the simulator."""

from django.urls import path

from combat.simulator import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/simulator/", views.simulator, name="simulator"),
    path("simulations/<int:simulation_id>/", views.simulation, name="simulation"),
]
