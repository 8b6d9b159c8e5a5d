"""What can be taken away from a fight."""

from django.urls import path

from combat.exports import views as exports

urlpatterns = [
    path("fights/<int:fight_id>/export.json", exports.export, name="export_fight"),
    path("fights/<int:fight_id>/replay/", exports.replay, name="replay"),
    path("fights/<int:fight_id>/forum/", exports.fight_for_forum, name="fight_for_forum"),
]
