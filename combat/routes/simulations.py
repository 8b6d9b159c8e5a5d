from django.urls import path

from combat.views import simulations

urlpatterns = [
    path("campaigns/<int:campaign_id>/simulator/", simulations.simulator, name="simulator"),
    path("simulations/<int:simulation_id>/", simulations.simulation, name="simulation"),
]
