"""URLs for rest, training and study."""

from django.urls import path

from warriors.downtime.views import rest, training

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/rest/", rest.rest, name="grant_rest"),
    path("warriors/<int:warrior_id>/points/", training.points, name="training_points"),
    path("warriors/<int:warrior_id>/try-points/", training.preview_points, name="try_points"),
    path("warriors/<int:warrior_id>/downtime/", training.downtime, name="downtime"),
    path("studies/<int:study_id>/answer/", training.answer_study, name="answer_study"),
]
