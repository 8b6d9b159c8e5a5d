"""URLs of the default rulebook and of each campaign's."""

from django.urls import path

from palestra.rulebook import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("campaigns/<int:campaign_id>/rules/", views.rulebook, name="rulebook"),
]
