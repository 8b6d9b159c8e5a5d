from django.urls import path

from combat.deadlines import views as deadlines

urlpatterns = [
    path("campaigns/<int:campaign_id>/deadlines/", deadlines.deadlines, name="deadlines"),
    path("fights/<int:fight_id>/clock/", deadlines.fight_clock, name="fight_clock"),
    path("absence/", deadlines.absence, name="absence"),
    path("absence/end/", deadlines.come_back, name="come_back"),
]
