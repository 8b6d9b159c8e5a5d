"""The URL of a campaign's house rules."""

from django.urls import path

from palestra.house_rules import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/house-rules/", views.house_rules, name="house_rules"),
]
