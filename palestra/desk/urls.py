"""The URL of the referee's desk."""

from django.urls import path

from palestra.desk import views

urlpatterns = [
    path("desk/", views.desk, name="desk"),
    path("desk/fights/<int:fight_id>/", views.decide, name="decide_at_desk"),
]
