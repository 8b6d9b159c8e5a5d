"""URLs for deadlines and absences."""

from django.urls import path

from combat.deadlines import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/deadlines/", views.deadlines, name="deadlines"),
    path("fights/<int:fight_id>/clock/", views.fight_clock, name="fight_clock"),
    path("absence/", views.absence, name="absence"),
    path("absence/end/", views.come_back, name="come_back"),
]
