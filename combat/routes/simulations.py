from django.urls import path

from combat.simulator import views as simulator

urlpatterns = [
    path("campaigns/<int:campaign_id>/simulator/", simulator.simulator, name="simulator"),
    path("simulations/<int:simulation_id>/", simulator.simulation, name="simulation"),
]
