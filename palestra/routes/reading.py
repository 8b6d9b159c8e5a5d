from django.urls import path

from palestra.rulebook import views as rulebook

urlpatterns = [
    path("rules/", rulebook.rules, name="rules"),
    path("campaigns/<int:campaign_id>/rules/", rulebook.rulebook, name="rulebook"),
]
