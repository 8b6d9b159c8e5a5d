from django.urls import path

from palestra.views import rulebook

urlpatterns = [
    path("rules/", rulebook.rules, name="rules"),
    path("campaigns/<int:campaign_id>/rules/", rulebook.rulebook, name="rulebook"),
]
