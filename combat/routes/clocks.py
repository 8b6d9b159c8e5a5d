from django.urls import path

from combat.views import clocks

urlpatterns = [
    path("campaigns/<int:campaign_id>/deadlines/", clocks.deadlines, name="deadlines"),
    path("fights/<int:fight_id>/clock/", clocks.fight_clock, name="fight_clock"),
    path("absence/", clocks.absence, name="absence"),
    path("absence/end/", clocks.come_back, name="come_back"),
]
