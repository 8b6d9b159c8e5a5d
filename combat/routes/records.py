"""What can be taken away from a fight."""

from django.urls import path

from combat.views import records

urlpatterns = [
    path("fights/<int:fight_id>/export.json", records.export, name="export_fight"),
    path("fights/<int:fight_id>/replay/", records.replay, name="replay"),
    path("fights/<int:fight_id>/forum/", records.fight_for_forum, name="fight_for_forum"),
]
